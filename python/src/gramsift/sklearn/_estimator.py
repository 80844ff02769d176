"""What the estimators that learn from raw texts share."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.sparse import issparse
from sklearn.base import BaseEstimator, is_classifier

from .._errors import DataError, OptionError
from .._examples import read_weights
from .._model import Model
from .._texts import Texts


class TextEstimator(BaseEstimator):  # type: ignore[misc]
    """An estimator whose arguments are options of `gramsift.train`."""

    model_: Model

    def __sklearn_is_fitted__(self) -> bool:
        return "model_" in vars(self)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def _read(self, X: Iterable[str]) -> Texts:
        if issparse(X):
            raise TypeError(
                f"X is a sparse matrix; {type(self).__name__} takes raw texts, with no vectorizer before it"
            )
        if isinstance(X, str):
            raise DataError("X is one string; give a list of texts")
        read = self.model_._read if self.__sklearn_is_fitted__() else Texts
        return read(X, "X").refuse_nulls()

    def _training_options(self) -> dict[str, Any]:
        own = self.get_params(deep=False)
        others = dict(own.pop("options") or {})
        for name in others:
            if name in own:
                raise OptionError(f"{name} is an argument of {type(self).__name__}; give it outside options")
            if name in ("weights", "groups", "update", "label_separator", "skip_unlabelled"):
                raise OptionError(f"{name} cannot be among options, as fit takes all that describes the examples")
            if name == "numeric":
                raise OptionError("numeric cannot be among options; choose TextClassifier or TextRegressor")
            if name in ("min_confidence", "reject_rate") and is_classifier(self):
                raise OptionError(f"{name} cannot apply, as predict always gives a class; use predict_proba")
        return {**own, **others}


def read_sample_weight(texts: Texts, sample_weight: ArrayLike | None) -> list[float] | None:
    if sample_weight is None:
        return None
    given = np.full(len(texts), sample_weight) if np.isscalar(sample_weight) else np.asarray(sample_weight)
    return read_weights(texts, given, "sample_weight")
