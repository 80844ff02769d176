"""gramsift's classifier as a scikit-learn estimator."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import issparse
from sklearn.base import ClassifierMixin
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import assert_all_finite, check_is_fitted, column_or_1d

from .._classify import Classifier
from .._errors import DataError
from .._examples import Examples, read_groups
from .._labels import Labels
from .._texts import Texts
from .._train import train_on
from .._values import columns_of, is_table
from ._estimator import TextEstimator, read_sample_weight


class TextClassifier(ClassifierMixin, TextEstimator):  # type: ignore[misc]
    """A classifier of raw texts, which chooses its own features and cost, and calibrates its probabilities.

    The arguments are flags of `gramsift train`, and None leaves each at its default.

    Args:
        algorithm: "svm" (the default), "logistic", "nb" or "complement-nb".
        cost: The C of "svm" and "logistic". By default cross-validation chooses it.
        alpha: What naive Bayes adds to every count.
        class_weight: "balanced", or a dict of each class's weight.
        folds: Parts for its own cross-validation, or 1 for none.
        calibrate: False keeps the algorithm's own probabilities.
        optimize: "macro-f1" chooses thresholds for `predict`, which suits rare classes.
        stop_words: A language such as "en", or a list of words.
        stem: The language of a stemmer, such as "en".
        max_size: Prune the model until its file fits, such as "2MB".
        threads: Cores to use; all by default.
        options: A dict of any other options of `gramsift.train`.

    Attributes:
        classes_: The labels in order, in the type that they came in, or the columns of a matrix.
        model_: The `gramsift.Classifier`, which explains, and whose `save` writes a file for the command.
    """

    classes_: NDArray[Any]
    model_: Classifier

    def __init__(
        self,
        *,
        algorithm: str | None = None,
        cost: float | None = None,
        alpha: float | None = None,
        class_weight: str | Mapping[Any, float] | None = None,
        folds: int | None = None,
        calibrate: bool | None = None,
        optimize: str | None = None,
        stop_words: str | Iterable[str] | None = None,
        stem: str | None = None,
        max_size: int | str | None = None,
        threads: int | None = None,
        options: Mapping[str, Any] | None = None,
    ) -> None:
        self.algorithm = algorithm
        self.cost = cost
        self.alpha = alpha
        self.class_weight = class_weight
        self.folds = folds
        self.calibrate = calibrate
        self.optimize = optimize
        self.stop_words = stop_words
        self.stem = stem
        self.max_size = max_size
        self.threads = threads
        self.options = options

    def fit(
        self, X: Iterable[str], y: ArrayLike, sample_weight: ArrayLike | None = None, groups: ArrayLike | None = None
    ) -> TextClassifier:
        """Learn from texts, or from a table of text columns.

        Args:
            y: A label for each text, or a row of 0 and 1 with a column for each label.
            groups: A value for each text, such as its author. Its own cross-validation keeps equal ones together.
        """
        self.__dict__.pop("model_", None)
        texts, labels = self._read(X), Labels()
        classes, has_class, rows = _read_target(texts, labels, y)
        examples = Examples(texts, rows, read_sample_weight(texts, sample_weight), read_groups(texts, groups))
        weights = np.ones(len(texts)) if examples.weights is None else np.array(examples.weights)
        totals = weights @ has_class if has_class.ndim == 2 else np.bincount(has_class, weights)
        if np.count_nonzero(totals) == 1:
            raise DataError("y has only one class with any weight; a classifier needs at least two")
        options = self._training_options()
        validation = options.pop("validation", None)
        self.model_ = train_on(examples, labels, {**options, "numeric": False}, validation)
        self.classes_, self._is_matrix = classes, has_class.ndim == 2
        self._target_type = has_class.dtype
        self._priors = totals / weights.sum()
        column_of = {label: column for column, label in enumerate(classes.tolist())}
        self._columns = [column_of[label] for label in self.model_.labels]
        return self

    def predict(self, X: Iterable[str]) -> NDArray[Any]:
        """Return each text's class. One with no known term gets the commonest."""
        probabilities, accepted = self._judge(X)
        if self._is_matrix:
            return accepted.astype(self._target_type)
        best = np.where(accepted.any(axis=1), accepted.argmax(axis=1), probabilities.argmax(axis=1))
        classes: NDArray[Any] = self.classes_[best]
        return classes

    def predict_proba(self, X: Iterable[str]) -> NDArray[np.float64]:
        """Return each class's probability, in the order of `classes_`."""
        return self._judge(X)[0]

    def predict_log_proba(self, X: Iterable[str]) -> NDArray[np.float64]:
        """Return the logarithms of `predict_proba`."""
        return _log(self.predict_proba(X))

    def decision_function(self, X: Iterable[str]) -> NDArray[np.float64]:
        """Return scores that agree with `predict_proba`.

        They are the log-odds of the second of two classes, or of each label of a
        multi-label target, and otherwise each class's log-probability.
        """
        probabilities = self.predict_proba(X)
        scores = _log(probabilities)
        if self._is_matrix:
            return scores - _log(1 - probabilities)
        return scores[:, 1] - scores[:, 0] if len(self.classes_) == 2 else scores

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_label = True
        return tags

    def _judge(self, X: Iterable[str]) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
        """Return each class's probability, and whether the model gives it."""
        check_is_fitted(self)
        texts = self._read(X)
        _, frames = self.model_._call("probabilities", texts, {"threads": self.threads})
        shape, known = (len(texts), len(self.classes_)), (len(texts), len(self._columns))
        probabilities, accepted = np.zeros(shape), np.zeros(shape, dtype=bool)
        probabilities[:, self._columns] = np.frombuffer(frames[0], np.float64).reshape(known)
        accepted[:, self._columns] = np.frombuffer(frames[1], np.bool_).reshape(known)
        has_no_term = ~probabilities.any(axis=1)
        probabilities[has_no_term], accepted[has_no_term] = self._priors, self._priors > 0.5
        return probabilities, accepted


def _read_target(texts: Texts, labels: Labels, y: Any) -> tuple[NDArray[Any], NDArray[Any], list[Any]]:
    """Return the classes, each row's place among them or its row of 0 and 1, and the names of its labels."""
    if y is None:
        raise DataError("TextClassifier requires y to be passed, but the target y is None")
    try:
        target = y.toarray() if issparse(y) else np.asarray(y)
    except ValueError:
        raise DataError("y has lists of several lengths; make a matrix of them with MultiLabelBinarizer") from None
    if target.ndim == 2 and target.shape[1] > 1:
        table = y if is_table(y) else target
        rows = labels.read(texts, table, "y")
        classes = [label for label, _ in columns_of(table)]
        column_of = {labels.name(label): column for column, label in enumerate(classes)}
        marks = np.zeros(target.shape, target.dtype if target.dtype.kind in "biuf" else int)
        for row, names in enumerate(rows):
            marks[row, [column_of[name] for name in names]] = 1
        return np.array(classes), marks, rows
    target = column_or_1d(target, warn=True)
    if target.dtype.kind == "f":
        assert_all_finite(target, input_name="y")
    rows = labels.read(texts, y if hasattr(y, "to_list") else target, "y")
    check_classification_targets(target)
    if target.dtype.kind in "OU":  # Two spellings of one label are one class.
        target = np.array(labels.restore([names[0] for names in rows]), target.dtype)
    distinct, places = np.unique(target, return_inverse=True)
    return distinct, places, rows


def _log(probabilities: NDArray[np.float64]) -> NDArray[np.float64]:
    logarithms: NDArray[np.float64] = np.log(np.maximum(probabilities, np.finfo(np.float64).tiny))
    return logarithms
