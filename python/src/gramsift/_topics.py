"""Sorting texts that have no labels into topics."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ._evaluation import check_page_name
from ._model import call, write_whole
from ._results import Record, Results, results_of
from ._texts import Texts


@dataclass(slots=True, repr=False)
class Topic(Record):
    """A group of texts, numbered from 1 by size, with the phrases that set it apart and a typical text."""

    topic: int
    size: int
    phrases: list[str]
    typical: str


@dataclass(frozen=True)
class Topics:
    """The topics of some texts.

    Attributes:
        topics: The largest first.
        of: Each text's topic, or None if it is blank or has only very rare words.
    """

    topics: Results[Topic]
    of: list[int | None] = field(repr=False)

    def _repr_html_(self) -> str:
        return self.topics._repr_html_()


def topics(
    texts: Iterable[Any], n: int | None = None, *, report: str | os.PathLike[str] | None = None, **options: Any
) -> Topics:
    """Sort texts into groups on like subjects, in any language.

    Args:
        n: How many topics. By default it is the cube root of the number of texts, up to 20.
        report: A file for a web page with a map of the topics.
        options: The other flags of `gramsift topics`, such as `stop_words="en"` or `threads=2`.
    """
    check_page_name(report)
    found, frames = call("topics", Texts(texts), {"n": n, **options}, data=report is not None, own=["report"])
    if report is not None:
        write_whole(report, frames[0])
    rows = [
        {"topic": number, "size": t["Size"], "phrases": t["Phrases"] or [], "typical": t["Typical"][0]["Text"]}
        for number, t in enumerate(found["Topics"], 1)
    ]
    return Topics(results_of(Topic, rows), [None if p < 0 else p + 1 for p in found["Of"]])
