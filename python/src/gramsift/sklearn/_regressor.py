"""gramsift's model of numbers as a scikit-learn estimator."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import RegressorMixin
from sklearn.utils.validation import assert_all_finite, check_is_fitted, column_or_1d

from .._errors import DataError
from .._examples import Examples, read_groups
from .._labels import Labels
from .._regress import Regressor
from .._train import train_on
from ._estimator import TextEstimator, read_sample_weight


class TextRegressor(RegressorMixin, TextEstimator):  # type: ignore[misc]
    """Ridge regression on raw texts, which chooses its own features and cost.

    The arguments are flags of `gramsift train`, and None leaves each at its default.

    Args:
        cost: 1 / (2 * alpha) of `Ridge`. By default cross-validation chooses it.
        folds: Parts for its own cross-validation, or 1 for none.
        stop_words: A language such as "en", or a list of words.
        stem: The language of a stemmer, such as "en".
        max_size: Prune the model until its file fits, such as "2MB".
        threads: Cores to use; all by default.
        options: A dict of any other options of `gramsift.train`.

    Attributes:
        model_: The `gramsift.Regressor`, which gives intervals and explains, and whose `save` writes a file.
    """

    model_: Regressor

    def __init__(
        self,
        *,
        cost: float | None = None,
        folds: int | None = None,
        stop_words: str | Iterable[str] | None = None,
        stem: str | None = None,
        max_size: int | str | None = None,
        threads: int | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        self.cost = cost
        self.folds = folds
        self.stop_words = stop_words
        self.stem = stem
        self.max_size = max_size
        self.threads = threads
        self.options = options

    def fit(
        self, X: Iterable[str], y: ArrayLike, sample_weight: ArrayLike | None = None, groups: ArrayLike | None = None
    ) -> TextRegressor:
        """Learn from texts, or from a table of text columns.

        Args:
            y: A number for each text.
            groups: A value for each text, such as its author. Its own cross-validation keeps equal ones together.
        """
        self.__dict__.pop("model_", None)
        texts, labels = self._read(X), Labels()
        if y is None:
            raise DataError("TextRegressor requires y to be passed, but the target y is None")
        target = column_or_1d(y, dtype=np.float64, warn=True)
        assert_all_finite(target, input_name="y")
        if len(target) == 1:
            raise DataError("y has only one sample; there must be at least two to learn from")
        rows = labels.read(texts, y if hasattr(y, "to_list") and np.asarray(y).dtype != bool else target, "y")
        examples = Examples(texts, rows, read_sample_weight(texts, sample_weight), read_groups(texts, groups))
        options = self._training_options()
        validation = options.pop("validation", None)
        self.model_ = train_on(examples, labels, {**options, "numeric": True}, validation)
        return self

    def predict(self, X: Iterable[str]) -> NDArray[np.float64]:
        """Return each text's value. One with no known term gets the mean."""
        check_is_fitted(self)
        _, frames = self.model_._call("values", self._read(X), {"threads": self.threads})
        return np.frombuffer(frames[0], np.float64)
