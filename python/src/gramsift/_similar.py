"""Finding the texts that are alike."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ._errors import DataError, OptionError
from ._model import call
from ._results import Columns, Record, Results, results_of
from ._texts import Texts
from ._values import as_list, columns_of, is_table, spell


@dataclass(slots=True, repr=False)
class Pair(Record):
    """The places of two texts, from 0, and how alike they are, from 0 to 1."""

    left: int
    right: int
    score: float


@dataclass(slots=True, repr=False)
class Member(Record):
    """A text's group of near duplicates, numbered from 1, and its score against the others there.

    `keep` is false only for a copy of an earlier text, or with `min_score` for all but a group's first.
    """

    group: int
    is_first: bool
    score: float
    keep: bool


class _Rows:
    """The cells of a column or table, row by row, each row followed by its values that must agree."""

    def __init__(self, texts: object, name: str, same: object, same_name: str) -> None:
        fields = _cells_of(texts, name)
        keys = [] if same is None else _cells_of(same, same_name, spelt=True)
        if keys and len(keys[0]) != len(fields[0]):
            raise DataError(f"{name} has {len(fields[0])} rows, and {same_name} has {len(keys[0])}; give one for each")
        self.cells = [cell for row in zip(*fields, *keys, strict=True) for cell in row]
        self.shape = {"rows": len(fields[0]), "fields": len(fields), "same": len(keys)}


def _cells_of(source: object, name: str, spelt: bool = False) -> list[list[str]]:
    """Return the columns. Those of a table may hold numbers, as a file's may."""
    if not is_table(source):
        if isinstance(source, str) and spelt:
            raise OptionError(f"{name} takes the values, not their name; give a column, such as frame[{source!r}]")
        return [[spell(value) for value in as_list(source, name)] if spelt else Texts(source, name).items]
    columns = [[spell(value) for value in as_list(column, name)] for _, column in columns_of(source)]
    if not columns:
        raise DataError(f"{name} is a table with no columns; give those to compare")
    return columns


def match(
    left: Iterable[str | None], right: Iterable[str | None], *, same: tuple[Any, Any] | None = None, **options: Any
) -> Results[Pair]:
    """Find each left text among the right ones, however it is spelt. One with no likeness is in no pair.

    Args:
        same: A column or table for each side, whose values must agree, such as their postcodes.
        top: The most pairs for each left text; 1 by default.
        min_score: Leave out pairs that score less.
        one_to_one: Use no right text twice; the best pairs choose first.
        threads: Cores to use; all by default.
    """
    if same is not None and not (isinstance(same, tuple | list) and len(same) == 2):
        raise OptionError("same needs the values of both sides; give a pair, such as (left['zip'], right['zip'])")
    keys = same or (None, None)
    first, second = _Rows(left, "left", keys[0], "same[0]"), _Rows(right, "right", keys[1], "same[1]")
    if first.shape["same"] != second.shape["same"]:
        raise OptionError("same[0] and same[1] differ in their number of columns; give the same for both sides")
    pairs, _ = call("match", Texts(first.cells + second.cells), options, data=[first.shape, second.shape])
    return results_of(Pair, [{**pair, "score": round(pair["score"], 4)} for pair in pairs or ()])


def dedupe(texts: Iterable[str | None], *, same: Any = None, **options: Any) -> Results[Member]:
    """Group the texts that seem to be spellings of one name, or versions of one document. A null is alone.

    Args:
        same: A column or table whose values must agree, such as the postcodes.
        min_score: How alike the texts of a group are on average. By default each pair is judged by itself.
        min_overlap: The share of their runs of five words that makes long texts copies; nearly all by default.
        threads: Cores to use; all by default.
    """
    rows = _Rows(texts, "texts", same, "same")
    found, _ = call("dedupe", Texts(rows.cells), options, data=[rows.shape])
    first_row: dict[int, int] = {}
    lists = {
        "group": [member["group"] + 1 for member in found],
        "is_first": [first_row.setdefault(member["group"], row) == row for row, member in enumerate(found)],
        "score": [round(member["score"], 4) for member in found],
        "keep": [member["keep"] for member in found],
    }
    index = getattr(texts, "index", None) if hasattr(texts, "iloc") else None
    return Results(Member, Columns(lists, len(found), index=index))
