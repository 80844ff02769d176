"""TF-IDF vectors and keywords."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, overload

from ._labels import name_of
from ._model import Model, call, stored_of
from ._pool import Stored
from ._results import Label, Lists, Record, Results, Types, results_of
from ._texts import Texts
from ._values import is_null, plain, several


@dataclass(slots=True, repr=False)
class Keyword(Record):
    """A telling term: `text` as the document writes it, and `term` as the vocabulary does."""

    text: str
    term: str
    weight: float


@dataclass(slots=True, repr=False)
class GroupKeyword(Record):
    """A term that sets a group's texts apart from the rest."""

    group: Label
    text: str
    term: str
    weight: float


class Vectorizer(Model):
    """A TF-IDF model, from `fit_vectorizer` or `load`. Its length is the number of columns."""

    def __len__(self) -> int:
        return int(self._facts["columns"])

    def terms(self) -> list[str]:
        """Return the term of each column, or none if the model hashes them."""
        terms: list[str] = self._call("terms")[0]
        return terms

    def idf(self) -> list[float]:
        """Return the inverse document frequency of each column."""
        return list(memoryview(self._call("idf")[1][0]).cast("d"))

    def transform(self, texts: Iterable[str | None], *, threads: int | None = None) -> Any:
        """Return a SciPy `csr_matrix` with a row for each text. That of a null is empty."""
        return matrix_of(self._call("vectorize", self._read(texts), {"threads": threads})[1], len(self))

    @overload
    def keywords(self, texts: str, **options: Any) -> Results[Keyword]: ...
    @overload
    def keywords(self, texts: Iterable[str | None], **options: Any) -> Lists[Keyword]: ...
    def keywords(self, texts: Any, **options: Any) -> Any:
        """Return the most telling terms of a text, or of each text of a list or column.

        Args:
            top: How many for each text; 10 by default.
            phrases: Give whole phrases, such as "solar panels".
            threads: Cores to use; all by default.
        """
        if is_null(texts):
            return results_of(Keyword, [])
        if isinstance(texts, str):
            return results_of(Keyword, self._answer_one("keywords", texts, options)["keywords"])
        return Lists(Keyword, self._answer_each("keywords", self._read(texts), options)["keywords"])

    def __repr__(self) -> str:
        return f"<Vectorizer of {len(self)} columns, fitted to {self._facts['documents']} documents>"


def matrix_of(frames: Sequence[bytearray], width: int) -> Any:
    try:
        import numpy as np
        from scipy.sparse import csr_matrix
    except ImportError as error:
        raise ImportError("a matrix needs NumPy and SciPy; install gramsift with its extra [sklearn]") from error
    values, columns, starts = map(np.frombuffer, frames, (np.float64, np.int32, np.int64))
    return csr_matrix((values, columns, starts), shape=(len(starts) - 1, width))


def fit(
    texts: Texts, options: Mapping[str, Any], matrix: bool = False, keywords: bool = False, **header: Any
) -> tuple[Vectorizer, Any]:
    """Return the model, and its matrix of the texts if that is wanted."""
    stored, data = Stored(), {"matrix": matrix, "keywords": keywords, "columns": texts.columns}
    facts, frames = call("fit", texts, options, keep=stored, data=data, **header)
    return Vectorizer(stored, facts), matrix_of(frames, facts["columns"]) if matrix else None


def fit_vectorizer(texts: Iterable[str | None], **options: Any) -> Vectorizer:
    """Fit a TF-IDF model. Nulls are left out.

    The options are the flags of `gramsift vectorize` for terms, columns and weights, such as
    `ngrams=(1, 2)`, `stem="en"` or `min_df=2`. `stop_words` and `fixed_vocabulary` also take lists.
    """
    return fit(_without_nulls(Texts(texts)), options)[0]


def _without_nulls(texts: Texts) -> Texts:
    nulls = set(texts.nulls)
    return texts.take([row for row in range(len(texts)) if row not in nulls]) if nulls else texts


@overload
def keywords(texts: Iterable[str | None], *, by: None = None, **options: Any) -> Lists[Keyword]: ...
@overload
def keywords(texts: Iterable[str | None], *, by: Iterable[Any], **options: Any) -> Results[GroupKeyword]: ...
def keywords(
    texts: Iterable[str | None], *, by: Iterable[Any] | None = None, model: Vectorizer | None = None, **options: Any
) -> Any:
    """Return the most telling terms of each text, by comparing it with the others.

    Args:
        by: A group for each text. The keywords are then those that set each group apart.
        model: A vectorizer to apply, in place of fitting one.
        options: Those of `Vectorizer.keywords`, and those of `fit_vectorizer`.
    """
    stored_of(model, Vectorizer, "model")
    if model is None:
        column = Texts(texts)
        own = {name: options.pop(name, None) for name in ("top", "phrases")} | {"threads": options.get("threads")}
        model = fit(_without_nulls(column), options, keywords=True)[0]
    else:
        column, own = model._read(texts), options
    if by is None:
        return Lists(Keyword, model._answer_each("keywords", column, own)["keywords"])
    groups = [[group for group in several(cell) if name_of(group)] for cell in column.beside(by, "by")]
    group_of = {name_of(group): plain(group) for row in groups for group in row}
    found, _ = model._call("contrast", column, own, data=[[name_of(group) for group in row] for row in groups])
    rows = [
        {"group": group_of[group["name"]], "text": k["Text"], "term": k["Term"], "weight": round(k["Weight"], 4)}
        for group in found
        for k in group["keywords"] or ()
    ]
    return results_of(GroupKeyword, rows, Types(list(group_of.values())))
