"""Models that predict a number, and their predictions."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, overload

from . import _html
from ._classify import Term, Word, place_words
from ._evaluation import score
from ._labels import Labels
from ._model import Model, is_one
from ._pool import Stored
from ._results import Record, Results, Types, build, results_of


@dataclass(slots=True, repr=False)
class NumberExplanation(Record):
    """The value before it is held to the range seen: `score` is `base` plus the weights of the `words` of `text`."""

    score: float
    base: float
    words: Results[Word]
    text: str

    @classmethod
    def _parts(cls) -> Mapping[str, type[Record]]:
        return {"words": Word}

    def _repr_html_(self) -> str:
        words = [{"text": w.text, "start": w.start, "end": w.end, "weight": w.weight} for w in self.words]
        heading = f"{self.score:.4g}, from a base of {self.base:.4g}. Blue words raise it, and orange ones lower it."
        return _html.block(_html.paragraph(heading), f"<p>{_html.marked(self.text, words)}</p>")


@dataclass(slots=True, repr=False)
class Number(Record):
    """A text's `value`. The true one is from `low` to `high` for nine texts in ten."""

    value: float
    low: float
    high: float
    explanation: NumberExplanation | None = None

    @classmethod
    def _parts(cls) -> Mapping[str, type[Record]]:
        return {"explanation": NumberExplanation}


@dataclass(slots=True, repr=False)
class NumberScores(Record):
    """How near the values come. `coverage` is the share within their intervals, which have a mean `width`."""

    examples: int
    mae: float
    rmse: float
    rank_correlation: float
    coverage: float
    width: float
    constant_mae: float
    constant_rmse: float


class Regressor(Model):
    """A model that gives a text a number, from `train` or `load`.

    Attributes:
        estimate: The scores on `validation`, or else on held-out examples. It is None if none were held out.
        held_out: Each example's answer in cross-validation, or None without one. A file or a pickle has none.
    """

    def __init__(self, stored: Stored, facts: Mapping[str, Any]) -> None:
        super().__init__(stored, facts)
        self.estimate: NumberScores | None = facts["number_estimate"] and build(NumberScores, facts["number_estimate"])
        self.held_out: Sequence[Number | None] | None = None

    def _note_training(
        self, validation: Mapping[str, Any] | None, frame: bytearray, rows: list[int], size: int
    ) -> None:
        if validation is not None:
            self.estimate = build(NumberScores, validation)
        if numbers := json.loads(frame)["numbers"]:
            answers = {
                row: Number(float(n["Value"]), float(n["Low"]), float(n["High"]))
                for row, n in zip(rows, numbers, strict=True)
            }
            self.held_out = [answers.get(row) for row in range(size)]

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "held_out": None}

    @property
    def range(self) -> tuple[float, float]:
        """The least and the most of the examples, which no value passes."""
        return float(self._facts["least"]), float(self._facts["most"])

    @overload
    def predict(self, texts: str, *, explain: bool = ..., threads: int | None = ...) -> Number: ...  # type: ignore[overload-overlap]
    @overload
    def predict(self, texts: None, *, explain: bool = ..., threads: int | None = ...) -> None: ...
    @overload
    def predict(self, texts: Iterable[str], *, explain: bool = ..., threads: int | None = ...) -> Results[Number]: ...
    @overload
    def predict(
        self, texts: Iterable[str | None], *, explain: bool = ..., threads: int | None = ...
    ) -> Results[Number | None]: ...
    def predict(self, texts: Any, *, explain: bool = False, threads: int | None = None) -> Any:
        """Give a number to a text, or to each text of a list or column. A null gives None.

        Args:
            explain: Add the `explanation` of the value.
            threads: Cores to use; all by default.
        """
        options = {"explain": explain, "threads": threads}
        if isinstance(texts, str):
            fields = self._answer_one("predict", texts, options)
            place_words(fields.get("explanation"), texts)
            return build(Number, fields)
        if is_one(texts):
            return None
        texts = self._read(texts)
        columns = self._answer_each("predict", texts, options)
        if explain:
            for explanation, text in zip(columns["explanation"], texts.items, strict=True):
                place_words(explanation, text)
        return Results(Number, columns, Types())

    def evaluate(
        self, texts: Iterable[Any], values: Iterable[Any], *, report: str | os.PathLike[str] | None = None
    ) -> NumberScores:
        """Score the model on texts that it was not trained on.

        Args:
            report: A file for a web page with the scores and the largest errors.
        """
        return build(NumberScores, score([self], Labels(), texts, values, report, {})[0]["evaluation"])

    def strongest_terms(self, top: int = 10) -> Results[Term]:
        """Return the terms that move the value most, under the labels "down" and "up"."""
        found = zip(("down", "up"), self._call("strongest", options={"top": top})[0], strict=True)
        rows = [{"label": side, "term": t["Text"], "weight": t["Weight"]} for side, terms in found for t in terms or ()]
        return results_of(Term, rows)

    def __repr__(self) -> str:
        least, most = self.range
        return f"<Regressor from {least:g} to {most:g}: {self._facts['recipe']}>"
