"""scikit-learn's TfidfVectorizer, with the binary doing the work."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from copy import copy
from numbers import Integral
from typing import Any, NoReturn

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn import get_config
from sklearn.feature_extraction import text
from sklearn.utils import TransformerTags
from sklearn.utils.validation import check_is_fitted

from .._errors import DataError, OptionError
from .._texts import Texts
from .._values import as_list, is_collection, is_null, is_table
from .._vectorize import Vectorizer, fit
from ._pattern import respell

_DEFAULT_PATTERN = r"(?u)\b\w\w+\b"
_NAMES = {"ngrams": "ngram_range", "char_ngrams": "ngram_range", "fixed_vocabulary": "vocabulary"}
# scikit-learn gives neither warning.
_QUIET = ("blank_texts", "unused_terms")
# A subclass overrides these to bring in code of its own, which the binary cannot run.
_HOOKS = ("build_analyzer", "build_preprocessor", "build_tokenizer")
# scikit-learn reads these again at each transform. The others count only at the next fit, or apply in Python.
_BUILT_IN = (
    *("analyzer", "binary", "lowercase", "ngram_range", "preprocessor"),
    *("stop_words", "strip_accents", "token_pattern", "tokenizer"),
)


class _Vocabulary(dict[str, int]):
    """A dict that refuses a change, which the model would not see. Its copies are plain."""

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise OptionError("vocabulary_ cannot change once fitted; give the terms as vocabulary, and fit again")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[type, tuple[dict[str, int]]]:
        return dict, (dict(self),)


class TfidfVectorizer(text.TfidfVectorizer):  # type: ignore[misc]
    """A quicker `sklearn.feature_extraction.text.TfidfVectorizer`, with its arguments and its results.

    What cannot be honoured is an `OptionError` from `fit`: a callable `analyzer`, `tokenizer`,
    `preprocessor` or `strip_accents`, and a `token_pattern` with look-arounds or back-references.
    So is a change to `vocabulary_`, to `idf_` or to how terms are counted, without a new `fit`.

    Attributes:
        model_: The `gramsift.Vectorizer`, whose `save` writes a file for the command.
    """

    model_: Vectorizer
    _idf: NDArray[Any]
    _vocabulary: dict[str, int]

    def fit(self, raw_documents: Iterable[Any], y: object = None) -> TfidfVectorizer:
        """Learn the vocabulary and the IDF."""
        self._fit(raw_documents, y, matrix=False)
        return self

    def fit_transform(self, raw_documents: Iterable[Any], y: object = None) -> Any:
        """Learn the vocabulary and the IDF, and return the documents' sparse matrix."""
        return self._finish(self._fit(raw_documents, y, matrix=True))

    def transform(self, raw_documents: Iterable[Any]) -> Any:
        """Return the documents' sparse matrix."""
        check_is_fitted(self)
        for name in _BUILT_IN:
            if _comparable(getattr(self, name)) != self._fitted_with[name]:
                raise OptionError(f"{name} has changed since the vectorizer was fitted; fit it again")
        return self._finish(self.model_.transform(self._read(raw_documents).items))

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """Return the term of each column."""
        check_is_fitted(self)
        return np.array(self.model_.terms(), dtype=object)

    @property
    def vocabulary_(self) -> dict[str, int]:
        """The column of each term."""
        if "_vocabulary" not in vars(self):
            check_is_fitted(self)
            self._vocabulary = _Vocabulary((term, column) for column, term in enumerate(self.model_.terms()))
        return self._vocabulary

    @vocabulary_.setter
    def vocabulary_(self, value: Mapping[str, int]) -> None:
        if self.__sklearn_is_fitted__() and value != self.vocabulary_:
            _Vocabulary()._refuse()
        self._vocabulary = _Vocabulary(value)

    @property
    def idf_(self) -> NDArray[Any]:
        """The inverse document frequency of each column, with `use_idf=True`."""
        check_is_fitted(self)
        if not self._fitted_with["use_idf"]:
            raise AttributeError("there is no idf_ with use_idf=False")
        if "_idf" not in vars(self):
            self._idf = np.array(self.model_.idf(), dtype=self._float_type())
            self._idf.flags.writeable = False
        return self._idf

    @idf_.setter
    def idf_(self, value: object) -> None:
        raise OptionError("idf_ cannot be set, as a model derives it from its counts; fit or unpickle one")

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in super().__getstate__().items() if name not in ("_vocabulary", "_idf")}

    def __sklearn_is_fitted__(self) -> bool:
        return "model_" in vars(self)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.transformer_tags = TransformerTags(preserves_dtype=[])
        return tags

    def _fit(self, raw_documents: Iterable[Any], y: object, matrix: bool) -> Any:
        self._validate_params()
        self._refuse_code()
        self._check_params()
        self._validate_ngram_range()
        self._warn_for_unused_params()
        for stale in ("model_", "_vocabulary", "_idf"):
            self.__dict__.pop(stale, None)
        texts = self._read(raw_documents)
        if is_table(raw_documents) and (is_collection(y) or hasattr(y, "to_list")):
            texts.refuse_column_of(as_list(y, "y"))
        self._fitted_with = {name: _comparable(getattr(self, name)) for name in (*_BUILT_IN, "use_idf")}
        self._validate_vocabulary()
        terms = self._term_options()
        columns = self._column_options(texts, terms)
        self.model_, rows = fit(
            texts, terms | columns | self._weight_options(), matrix=matrix, names=_NAMES, quiet=_QUIET
        )
        return rows

    def _refuse_code(self) -> None:
        remedy = "apply it to the texts first, or use scikit-learn's own TfidfVectorizer"
        for name in ("analyzer", "tokenizer", "preprocessor", "strip_accents"):
            if callable(getattr(self, name)):
                raise OptionError(f"{name} is a Python callable, which gramsift cannot run; {remedy}")
        for name in _HOOKS:
            if getattr(type(self), name) is not getattr(text.TfidfVectorizer, name):
                raise OptionError(f"{name} is overridden by Python code, which gramsift cannot run; {remedy}")
        if self.analyzer == "word" and not self.token_pattern:
            raise OptionError('token_pattern is empty or None; analyzer="word" needs a pattern')

    def _read(self, raw_documents: Any) -> Texts:
        if isinstance(raw_documents, str):
            raise DataError("raw_documents is one string; give a list of documents")
        read = self.model_._read if self.__sklearn_is_fitted__() else Texts
        if is_table(raw_documents) and (self.input == "content" or raw_documents.shape[1] > 1):
            return read(raw_documents, "raw_documents").refuse_nulls()
        documents = as_list(raw_documents, "raw_documents")
        is_plain = self.input == "content" and type(self).decode is text.TfidfVectorizer.decode
        if not is_plain or not set(map(type, documents)) <= {str}:
            documents = [None if is_null(document) else self.decode(document) for document in documents]
        return Texts(documents, "raw_documents").refuse_nulls()

    def _term_options(self) -> dict[str, Any]:
        options: dict[str, Any] = {
            "preset": "sklearn",
            "keep_case": not self.lowercase,
            "strip_accents": self.strip_accents == "unicode",
            "only_ascii": self.strip_accents == "ascii",
            # scikit-learn has no such limits, so these are the highest.
            "max_ngram_length": 255,
            "max_vocabulary": 2**31 - 1,
        }
        if self.analyzer != "word":
            unit = "text" if self.analyzer == "char" else "fields"
            return options | {"char_ngrams": self.ngram_range, "chars_in": unit}
        stop_words = self.get_stop_words() or ()
        if stop_words:
            self._check_stop_words_consistency(stop_words, self.build_preprocessor(), self.build_tokenizer())
        split = self.build_tokenizer()
        if self.token_pattern != _DEFAULT_PATTERN:
            options["token_pattern"] = respell(self.token_pattern)
        # The binary refuses a stop word with a space, which stops nothing unless a word can have one.
        stop_words = [word for word in stop_words if word.split() == [word] or word in split(word)]
        return options | {"ngrams": self.ngram_range, "stop_words": sorted(stop_words) or None}

    def _column_options(self, texts: Texts, terms: dict[str, Any]) -> dict[str, Any]:
        if self.fixed_vocabulary_:
            return {"fixed_vocabulary": sorted(self.vocabulary_, key=self.vocabulary_.__getitem__)}
        # The type tells a number of documents from a share of them.
        limits = {"min_df": self.min_df, "max_df": self.max_df}
        pruning = {name: int(df) if isinstance(df, Integral) else float(df) for name, df in limits.items()}
        if self.max_features is None:
            return pruning
        # Of terms that tie, scikit-learn keeps those that NumPy's unstable sort happens to put first.
        counting = {"tf": "binary" if self.binary else "raw", "idf": "none", "norm": "none"}
        model, counts = fit(texts, terms | pruning | counting, matrix=True, names=_NAMES, quiet=_QUIET)
        totals = np.asarray(counts.astype(self.dtype, copy=False).sum(axis=0)).ravel()
        names = model.terms()
        return {"fixed_vocabulary": [names[column] for column in np.sort(np.argsort(-totals)[: self.max_features])]}

    def _weight_options(self) -> dict[str, Any]:
        tf = "binary" if self.binary else "sublinear" if self.sublinear_tf else "raw"
        idf = "none" if not self.use_idf else "smooth" if self.smooth_idf else "plain"
        return {"tf": tf, "idf": idf, "norm": self.norm or "none"}

    def _float_type(self) -> type:
        return np.float32 if np.dtype(self.dtype) == np.float32 else np.float64

    def _finish(self, matrix: Any) -> Any:
        matrix = matrix.astype(self._float_type(), copy=False)
        return csr_array(matrix) if get_config().get("sparse_interface") == "sparray" else matrix


def _comparable(value: Any) -> Any:
    """Copy a collection, so that a change inside it shows."""
    if isinstance(value, set | frozenset):
        return copy(value)
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else value
