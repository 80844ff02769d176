"""Indexing and search."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, overload

from ._errors import DataError, OptionError
from ._model import Model, call, keywords_of, stored_of
from ._pool import Stored
from ._results import Lists, Record, Results, Types, results_of
from ._texts import Texts, count_in_characters
from ._values import as_list, columns_of, heading_of, is_null, is_table, several, spell
from ._vectorize import Vectorizer


@dataclass(slots=True, repr=False)
class MatchedWord(Record):
    """A word that counted towards a hit's score. `start` and `end` index the hit's text."""

    text: str
    start: int
    end: int


@dataclass(slots=True, repr=False)
class Hit(Record):
    """A document that was found. `row` is its place in the index, from 0."""

    row: int
    id: str
    score: float
    text: str
    excerpt: str | None = None
    columns: dict[str, str] | None = None
    matches: Results[MatchedWord] | None = None

    @classmethod
    def _parts(cls) -> Mapping[str, type[Record]]:
        return {"matches": MatchedWord}


def _in_characters(hits: list[dict[str, Any]]) -> list[dict[str, Any]]:
    for hit in hits or ():
        count_in_characters(hit.get("matches", []), hit["text"])
    return hits


class Index(Model):
    """Documents to search, from `index` or `load`. Its length is their number."""

    def __len__(self) -> int:
        return int(self._facts["documents"])

    @overload
    def search(self, queries: str, **options: Any) -> Results[Hit]: ...
    @overload
    def search(self, queries: Iterable[str | None], **options: Any) -> Lists[Hit]: ...
    def search(self, queries: Any, **options: Any) -> Any:
        """Return the documents that best match a query, or each query of a list or column.

        Args:
            top: How many for each query; 10 by default.
            offset: Pass over so many of the best, to give a later page.
            min_score: Leave out documents that score less.
            where: A dict of the value, or list of values, that a document must have in a column.
            excerpt: Add the words around the query's.
            matches: Add the words that matched, with their places in the text.
            like: Take each query as the id of a document to find others like.
            threads: Cores to use; all by default.
        """
        if isinstance(where := options.get("where"), Mapping):
            options["where"] = {spell(name): [spell(value) for value in several(where[name])] for name in where}
        types = self._types(options)
        if is_null(queries):
            return results_of(Hit, [], types)
        if options.get("like"):  # Ids may have been given as numbers.
            is_many = isinstance(queries, Iterable) and not isinstance(queries, str)
            queries = (
                [None if is_null(q) else spell(q) for q in as_list(queries, "queries")] if is_many else spell(queries)
            )
        if isinstance(queries, str):
            fields = self._answer_one("search", queries, options)
            if fields["error"]:
                raise DataError(fields["error"])
            return results_of(Hit, _in_characters(fields["hits"]), types)
        columns = self._answer_each("search", Texts(queries, "queries"), options)
        for row, error in enumerate(columns["error"]):
            if error:
                raise DataError(f"queries[{row}]: {error}")
        return Lists(Hit, [_in_characters(hits) for hits in columns["hits"]], "query", types)

    def _types(self, options: Mapping[str, Any]) -> Types:
        asked: dict[str, Any] = {"excerpt": ""} if options.get("excerpt") else {}
        if options.get("matches"):
            asked["matches"] = [{"text": "", "start": 0, "end": 0}]
        if self._facts.get("kept_columns"):
            asked["columns"] = dict.fromkeys(self._facts["kept_columns"], "")
        return Types(asked=asked)

    def __repr__(self) -> str:
        return f"<Index of {len(self)} documents>"


def index(
    texts: Iterable[Any],
    *,
    ids: Iterable[Any] | None = None,
    columns: Any = None,
    update: Index | None = None,
    delete: Any = None,
    model: Vectorizer | None = None,
    **options: Any,
) -> Index:
    """Index documents for search. A null keeps its row, and is never found.

    Near words count too, unless options name an analysis. A DataFrame's columns are fields.

    Args:
        ids: A distinct id for each text, kept as a string. By default they count from "1", as the command's do.
        columns: A dict of columns, or a DataFrame, to keep as strings for hits and for `where`.
        update: An index to add the documents to, in place of those with their ids. It stays as it is.
        delete: An id, or a list of them, to take out of `update`. The texts may then be `[]`.
        model: A vectorizer to apply, in place of fitting one.
        options: `field_weight={"title": 3}`, `scoring="bm25"` or `"cosine"`, and those of `fit_vectorizer`.
    """
    old, vectorizer = stored_of(update, Index, "update"), stored_of(model, Vectorizer, "model")
    before = update if update is not None else model
    column = Texts(texts) if before is None else before._read(texts)
    documents: list[dict[str, Any]] = [{} for _ in range(len(column))]
    row_of: dict[str, int] = {}
    for row, value in enumerate([] if ids is None else column.beside(ids, "ids")):
        documents[row]["id"] = name = spell(value)
        if not name:
            raise DataError(f"ids[{row}] is null or empty; give every text an id")
        if row_of.setdefault(name, row) != row:  # The engine would count the places from 1.
            raise DataError(f"ids[{row_of[name]}] and ids[{row}] are both {value!r}; give each text its own")
    if isinstance(columns, str | list | tuple) or len(getattr(columns, "shape", ())) == 1:
        raise OptionError('columns needs names and values; give a dict or a DataFrame, such as frame[["label"]]')
    for name, values in columns_of(columns) if is_table(columns) else (columns or {}).items():
        for document, value in zip(documents, column.beside(values, f"columns[{name!r}]"), strict=True):
            document.setdefault("columns", []).append({"name": spell(name), "value": spell(value)})
    if delete is not None:
        is_many = isinstance(delete, Iterable) and not isinstance(delete, str)
        options["delete"] = [spell(value) for value in (as_list(delete, "delete") if is_many else [delete])]
    source = {"text_columns": column.columns, "id_column": heading_of(ids)}
    data = {"documents": documents, "source": source, "fields": column.fields()}
    stored = Stored()
    return Index(stored, call("index", column, options, old, stored, vectorizer, data=data, own=keywords_of(index))[0])


@overload
def search(texts: Iterable[str | None], queries: str, **options: Any) -> Results[Hit]: ...
@overload
def search(texts: Iterable[str | None], queries: Iterable[str | None], **options: Any) -> Lists[Hit]: ...
def search(texts: Iterable[str | None], queries: Any, **options: Any) -> Any:
    """Index texts and search them once. It takes the options of `index` and of `Index.search`."""
    own = {
        name: options.pop(name, None) for name in ("top", "offset", "min_score", "where", "excerpt", "matches", "like")
    }
    return index(texts, **options).search(queries, threads=options.get("threads"), **own)
