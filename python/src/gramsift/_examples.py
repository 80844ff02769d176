"""Labelled texts, as training and evaluation send them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, SupportsFloat

from ._errors import DataError
from ._labels import name_of
from ._texts import Texts


@dataclass
class Examples:
    """Texts with the names of their labels, which are None where there are none yet."""

    texts: Texts
    labels: list[Any]
    weights: list[float] | None = None
    groups: list[str] | None = None

    def rows(self) -> list[int]:
        """Return the places of those that count: the ones with labels and a weight."""
        weights = self.weights or [1] * len(self.labels)
        return [row for row, labels in enumerate(self.labels) if labels is not None and weights[row] > 0]

    def send(self) -> tuple[Texts, dict[str, Any]]:
        """Return the texts and the data of a call."""
        rows = self.rows()
        columns: dict[str, Any] = {"labels": self.labels, "weights": self.weights, "groups": self.groups}
        data = {name: [column[row] for row in rows] for name, column in columns.items() if column is not None}
        return self.texts.take(rows), {**data, "rows": rows}


def read_groups(texts: Texts, column: object) -> list[str] | None:
    return None if column is None else [name_of(group).strip() for group in texts.beside(column, "groups")]


def read_weights(texts: Texts, column: object, name: str) -> list[float] | None:
    if column is None:
        return None
    weights = texts.beside(column, name)
    for row, weight in enumerate(weights):
        if not isinstance(weight, SupportsFloat) or weight != 0 and not 1e-10 <= float(weight) <= 1e10:
            raise DataError(f"{name}[{row}] is {weight!r}; give 0, or a number from 1e-10 to 1e10")
    if weights and not any(weights):
        raise DataError(f"all of {name} are zero; give some text a weight above zero")
    return [float(weight) for weight in weights]
