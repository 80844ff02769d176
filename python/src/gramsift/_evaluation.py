"""Scores of a classifier or a detector."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from . import _html
from ._errors import OptionError
from ._examples import Examples
from ._labels import Labels
from ._model import Model, call, write_whole
from ._results import Label, Record, Results, Types, build
from ._texts import Texts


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
    """What `gramsift eval` reports. `accuracy_low` and `accuracy_high` are a 95% interval.

    `unknown` is the number of texts that got no answer. The estimate that a model's file holds
    has only the main scores: its counts are None, and its tables are empty.
    """

    examples: int | None
    unknown: int | None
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
        size = "" if self.examples is None else f" of {self.examples} examples"
        return f"<Evaluation{size}: accuracy {self.accuracy:.4f}, macro-F1 {self.macro_f1:.4f}>"

    def _repr_html_(self) -> str:
        interval = f"95% interval {self.accuracy_low:.2%} to {self.accuracy_high:.2%}"
        unanswered = f", {self.unknown:,} of them with no answer" if self.unknown else ""
        size = "" if self.examples is None else f", on {self.examples:,} examples"
        summary = (
            f"Accuracy {self.accuracy:.2%} ({interval}), macro-F1 {self.macro_f1:.4f} and "
            f"calibration error {self.ece:.4f}{size}{unanswered}"
        )
        confused = [_html.paragraph("Most confused"), self.confusions[:10]._repr_html_()] if self.confusions else []
        return _html.block(_html.paragraph(summary), self.labels._repr_html_() if self.labels else "", *confused)


class Labeller(Model):
    """A model whose answers can be scored: a classifier, or a detector, whose labels are language tags."""

    _labels = Labels()

    def evaluate(
        self,
        texts: Iterable[Any],
        labels: Iterable[Any],
        *,
        report: str | os.PathLike[str] | None = None,
        label_separator: str | None = None,
        **options: Any,
    ) -> Evaluation:
        """Score the model on texts that it was not trained on.

        Args:
            report: A file for a web page with charts and example errors.
            label_separator: As in `train`, whose own is the default.
            options: `min_confidence`, `threads`, a classifier's `reject_rate` and `thresholds`,
                and a detector's `languages`.
        """
        names = Labels(self._labels, separator=label_separator)
        return evaluation_of(score([self], names, texts, labels, report, options)[0]["evaluation"], names)


def evaluation_of(value: Mapping[str, Any], labels: Labels) -> Evaluation:
    value = {"examples": None, "unknown": None, "labels": [], "confusions": [], "reliability": [], **value}
    confusions = [{**c, "want": c["want"] or None, "got": c["got"] or None} for c in value["confusions"] or ()]
    restored = labels.restore({**value, "confusions": confusions})
    return build(Evaluation, restored, Types([scores["label"] for scores in restored["labels"]]))


def check_page_name(report: str | os.PathLike[str] | None) -> None:
    if report is not None and not os.fspath(report).lower().endswith((".html", ".htm")):
        raise OptionError("report is a web page; give a name that ends in .html")


def score(
    models: Sequence[Model],
    names: Labels,
    texts: object,
    labels: object,
    report: str | os.PathLike[str] | None,
    options: Mapping[str, Any],
) -> tuple[Any, Texts]:
    """Return the reply for one model or two, and the texts that the first one read."""
    check_page_name(report)
    column = models[0]._read(texts)
    _, data = Examples(column, names.read(column, labels)).send()
    data |= {"compare": len(models) == 2, "report": report is not None}
    if column.columns and len(models) == 2:  # Each model reads the columns that it was trained on.
        data["texts"] = models[1]._read(texts).refuse_nulls().items
    first, last = models[0]._stored, models[-1]._stored
    value, frames = call("evaluate", column, names.name_keys(options), first, other=last, data=data)
    if report is not None:
        write_whole(report, frames[0])
    return value, column
