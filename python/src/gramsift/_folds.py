"""What cross-validation found about each example."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any

from ._examples import Examples
from ._labels import Labels
from ._results import Columns, Label, Record, Results, Types, results_of


@dataclass(slots=True, repr=False)
class Suspect(Record):
    """A training example whose label is probably wrong. `row` is its place, from 0."""

    row: int
    label: Label | None
    probability: float
    suggested: Label | None
    suggested_probability: float
    text: str | None


@dataclass(slots=True, repr=False)
class HeldOut(Record):
    """An example's answer from a model that had not seen it. With several labels, both fields of them are lists."""

    fold: int | None
    label: Label
    predicted: Label | None
    probability: float
    right: bool | None


class Folds:
    """Holds the reply of training, which is turned into records when they are wanted."""

    def __init__(self, examples: Examples, suspects: list[dict[str, Any]], answers: bytearray) -> None:
        self._rows, self._wanted, self._answers = examples.rows(), examples.labels, answers
        self._index = examples.texts.index
        self._suspects = [
            {
                "row": self._rows[suspect["Row"]],
                "label": suspect["Given"]["Label"] or None,
                "probability": round(suspect["Given"]["Probability"], 4),
                "suggested": suspect["Suggested"]["Label"] or None,
                "suggested_probability": round(suspect["Suggested"]["Probability"], 4),
                "text": examples.texts.items[self._rows[suspect["Row"]]],
            }
            for suspect in suspects
        ]

    def __getstate__(self) -> dict[str, Any]:
        """A pickled model is passed around, so it holds no text, and nothing that grows with each row."""
        return {"_suspects": [{**suspect, "text": None} for suspect in self._suspects], "_answers": None}

    def suspects(self, labels: Labels, types: Types) -> Results[Suspect]:
        return results_of(Suspect, labels.restore(self._suspects), types)

    def held_out(self, labels: Labels, types: Types) -> Results[HeldOut | None] | None:
        found = json.loads(self._answers) if self._answers else {}
        if not found.get("answers"):
            return None
        lists: dict[str, list[Any]] = {name: [None] * len(self._wanted) for name in HeldOut.__dataclass_fields__}
        for row, fold, answer in zip(self._rows, found["folds"], found["answers"], strict=True):
            want, got = self._wanted[row], answer["labels"] or []
            lists["fold"][row], lists["right"][row] = fold + 1, set(want) == set(got)
            lists["label"][row], lists["predicted"][row] = types.one_or_all(want), types.one_or_all(got)
            lists["probability"][row] = round(float(answer["probability"]), 4)
        nulls = [row for row, fold in enumerate(lists["fold"]) if fold is None]
        return Results(HeldOut, Columns(labels.restore(lists), len(self._wanted), nulls, self._index), types)
