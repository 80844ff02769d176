"""Scores of a classifier or a detector."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from . import _html
from ._errors import DataError
from ._labels import Labels
from ._model import Model
from ._results import Label, Record, Results, Types, build


@dataclass(slots=True, repr=False)
class LabelScores(Record):
    """The scores of one label. `support` texts have it, and `predicted` were given it."""

    label: Label
    support: int
    predicted: int
    correct: int
    precision: float
    recall: float
    f1: float
    average_precision: float | None = None


@dataclass(slots=True, repr=False)
class Confusion(Record):
    """How many texts missed the label `want`, and wrongly got `got`. None stands for no label."""

    want: Label | None
    got: Label | None
    count: int


@dataclass(slots=True, repr=False)
class Bin(Record):
    """The answers in one range of probability: their mean probability, and the share that was right."""

    count: int
    probability: float
    accuracy: float


@dataclass(slots=True, repr=False)
class Evaluation(Record):
    """What `gramsift eval` reports. `accuracy_low` and `accuracy_high` are a 95% interval."""

    examples: int
    unknown: int
    accuracy: float
    accuracy_low: float
    accuracy_high: float
    macro_f1: float
    micro_f1: float
    ece: float
    labels: Results[LabelScores]
    confusions: Results[Confusion]
    reliability: Results[Bin]
    average_precision: float | None = None
    curves: list[dict[str, Any]] | None = None

    @classmethod
    def _parts(cls) -> Mapping[str, type[Record]]:
        return {"labels": LabelScores, "confusions": Confusion, "reliability": Bin}

    def to_pandas(self) -> Any:
        """Return a pandas DataFrame of each label's scores."""
        return self.labels.to_pandas()

    def __repr__(self) -> str:
        return f"<Evaluation of {self.examples} examples: accuracy {self.accuracy:.4f}, macro-F1 {self.macro_f1:.4f}>"

    def _repr_html_(self) -> str:
        interval = f"95% interval {self.accuracy_low:.2%} to {self.accuracy_high:.2%}"
        unanswered = f", {self.unknown:,} of them with no answer" if self.unknown else ""
        summary = (
            f"Accuracy {self.accuracy:.2%} ({interval}), macro-F1 {self.macro_f1:.4f} and "
            f"calibration error {self.ece:.4f}, on {self.examples:,} examples{unanswered}"
        )
        confused = [_html.paragraph("Most confused"), self.confusions[:10]._repr_html_()] if self.confusions else []
        return _html.block(_html.paragraph(summary), self.labels._repr_html_(), *confused)


def evaluation_of(value: Mapping[str, Any], labels: Labels) -> Evaluation:
    confusions = [{**c, "want": c["want"] or None, "got": c["got"] or None} for c in value["confusions"] or ()]
    restored = labels.restore({**value, "confusions": confusions})
    return build(Evaluation, restored, Types([scores["label"] for scores in restored["labels"]]))


def refuse_unlabelled(rows: list[Any], name: str = "labels") -> list[Any]:
    if None in rows:
        raise DataError(f"{name}[{rows.index(None)}] is null or empty; drop the rows that have no label")
    return rows


def evaluate(model: Model, known: Labels, column: object, labels: object, options: Mapping[str, Any]) -> Evaluation:
    texts, names = model._read(column).refuse_nulls(), Labels(known)
    data = {"labels": refuse_unlabelled(names.read(texts, labels)), "rows": range(len(texts))}
    value, _ = model._call("evaluate", texts, names.name_keys(options), data=data)
    return evaluation_of(value, names)
