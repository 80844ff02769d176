"""Finding the texts that are alike."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from ._model import call
from ._results import Columns, Record, Results, results_of
from ._texts import Texts


@dataclass(slots=True, repr=False)
class Pair(Record):
    """The places of two texts, from 0, and how alike they are, from 0 to 1."""

    left: int
    right: int
    score: float


@dataclass(slots=True, repr=False)
class Member(Record):
    """A text's group of near duplicates, numbered from 1, and whether it is the first of them."""

    group: int
    is_first: bool


def match(left: Iterable[str | None], right: Iterable[str | None], **options: Any) -> Results[Pair]:
    """Find each left text among the right ones, however it is spelt. One with no likeness is in no pair.

    Args:
        top: The most pairs for each left text; 1 by default.
        min_score: Leave out pairs that score less.
        one_to_one: Use no right text twice; the best pairs choose first.
        threads: Cores to use; all by default.
    """
    first = Texts(left, "left").items
    pairs, _ = call("match", Texts(first + Texts(right, "right").items), options, data=len(first))
    return results_of(Pair, [{**pair, "score": round(pair["score"], 4)} for pair in pairs or ()])


def dedupe(texts: Iterable[str | None], **options: Any) -> Results[Member]:
    """Group the texts that are spellings of one name, or copies of one document. A null is alone.

    Args:
        min_score: How alike the texts of a group are on average; 0.7 by default.
        threads: Cores to use; all by default.
    """
    column = Texts(texts)
    groups = [group + 1 for group in call("dedupe", column, options)[0] or ()]
    first_row: dict[int, int] = {}
    is_first = [first_row.setdefault(group, row) == row for row, group in enumerate(groups)]
    return Results(Member, Columns({"group": groups, "is_first": is_first}, len(groups), index=column.index))
