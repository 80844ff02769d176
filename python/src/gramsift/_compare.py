"""Comparing two models on the same texts."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from . import _html
from ._classify import Classifier
from ._detect import Detector
from ._evaluation import Evaluation, evaluation_of, score
from ._labels import Labels
from ._results import Label, Record, Results, Types, build, results_of


@dataclass(slots=True, repr=False)
class Difference(Record):
    """The second model's score less the first's, and its 95% interval."""

    value: float
    low: float
    high: float


@dataclass(slots=True, repr=False)
class Disagreement(Record):
    """A text that two models answer differently. `right` is "first", "second" or "neither"."""

    row: int
    label: Label | None
    first: Label | None
    first_probability: float
    second: Label | None
    second_probability: float
    right: str
    text: str


@dataclass(slots=True, repr=False)
class Comparison(Record):
    """Two models' scores. Of the `differences`, `only_first` and `only_second` count those that each got right."""

    first: Evaluation
    second: Evaluation
    accuracy_difference: Difference
    macro_f1_difference: Difference
    only_first: int
    only_second: int
    differences: Results[Disagreement]

    def __repr__(self) -> str:
        gain = self.accuracy_difference
        return (
            f"<Comparison on {self.first.examples} examples: accuracy {self.first.accuracy:.4f} and "
            f"{self.second.accuracy:.4f}, a difference of {gain.low:+.4f} to {gain.high:+.4f}>"
        )

    def _repr_html_(self) -> str:
        gains = self.accuracy_difference, self.macro_f1_difference
        scores: dict[str, list[Any]] = {
            "": ["accuracy", "macro-F1"],
            "first": [self.first.accuracy, self.first.macro_f1],
            "second": [self.second.accuracy, self.second.macro_f1],
            "difference": [gain.value for gain in gains],
            "95% interval": [f"{gain.low:+.4f} to {gain.high:+.4f}" for gain in gains],
        }
        summary = (
            f"They differ on {len(self.differences):,} of {self.first.examples:,} texts: "
            f"only the first is right on {self.only_first:,}, and only the second on {self.only_second:,}"
        )
        return _html.block(_html.table(scores, len(gains)), _html.paragraph(summary), self.differences._repr_html_())


def compare(
    first: Classifier | Detector,
    second: Classifier | Detector,
    texts: Iterable[Any],
    labels: Iterable[Any],
    *,
    report: str | os.PathLike[str] | None = None,
    label_separator: str | None = None,
    **options: Any,
) -> Comparison:
    """Say how much better a second model is than a first, on texts that neither was trained on.

    It takes the keywords of their `evaluate`.
    """
    for model in first, second:
        if not isinstance(model, Classifier | Detector):
            raise TypeError(f"compare takes two classifiers or two detectors, not a {type(model).__name__}")
    names = Labels(first._labels, second._labels, separator=label_separator)
    value, column = score((first, second), names, texts, labels, report, options)
    found, evaluations = (
        value["comparison"],
        [evaluation_of(value["comparison"][n], names) for n in ("first", "second")],
    )
    all_labels = [label for evaluation in evaluations for label in evaluation.labels.label]
    types = Types(all_labels, listed=("label", "first", "second") if value["multi_label"] else ())
    rows = [
        {
            "row": d["row"],
            "label": types.one_or_all(d["labels"]),
            "first": types.one_or_all(d["first"]["labels"]),
            "first_probability": round(d["first"]["probability"], 4),
            "second": types.one_or_all(d["second"]["labels"]),
            "second_probability": round(d["second"]["probability"], 4),
            "right": d["right"],
            "text": column.items[d["row"]],
        }
        for d in value["differences"] or ()
    ]
    return Comparison(
        first=evaluations[0],
        second=evaluations[1],
        accuracy_difference=build(Difference, {k: float(v) for k, v in found["accuracy_difference"].items()}),
        macro_f1_difference=build(Difference, {k: float(v) for k, v in found["macro_f1_difference"].items()}),
        only_first=found["only_first"],
        only_second=found["only_second"],
        differences=results_of(Disagreement, names.restore(rows), types),
    )
