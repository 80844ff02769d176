"""Classifiers, and their predictions."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, TypedDict, overload

from . import _html
from ._errors import DataError
from ._evaluation import Evaluation, Labeller, evaluation_of
from ._folds import Folds, HeldOut, Suspect
from ._labels import Labels
from ._model import is_one
from ._pool import Stored
from ._results import Label, Record, Results, Types, build, results_of
from ._texts import Texts, count_in_characters

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(slots=True, repr=False)
class Candidate(Record):
    """A label, its probability, and the sum of its weights."""

    label: Label
    probability: float
    score: float


@dataclass(slots=True, repr=False)
class Word(Record):
    """What `text[start:end]` added to a label's score."""

    text: str
    start: int
    end: int
    weight: float


@dataclass(slots=True, repr=False)
class Explanation(Record):
    """A label's `score`, which is `base` plus the weights of the `words` of `text`."""

    label: Label | None
    score: float
    base: float
    words: Results[Word]
    text: str

    @classmethod
    def _parts(cls) -> Mapping[str, type[Record]]:
        return {"words": Word}

    def _repr_html_(self) -> str:
        if self.label is None:
            return _html.block(_html.paragraph("The model knows no term of this text."))
        words = [{"text": w.text, "start": w.start, "end": w.end, "weight": w.weight} for w in self.words]
        heading = f"Score {self.score:.3f} for {self.label}, from a base of {self.base:.3f}."
        key = "Blue words count for it, and orange ones against."
        return _html.block(_html.paragraph(f"{heading} {key}"), f"<p>{_html.marked(self.text, words)}</p>")


@dataclass(slots=True, repr=False)
class Prediction(Record):
    """A text's label, or None. A multi-label model also gives `labels` and their `probabilities`."""

    label: Label | None
    probability: float
    labels: list[Label] | None = None
    probabilities: list[float] | None = None
    candidates: Results[Candidate] | None = None
    explanation: Explanation | None = None
    probability_of: dict[Label, float] | None = None

    @classmethod
    def _parts(cls) -> Mapping[str, type[Record]]:
        return {"candidates": Candidate, "explanation": Explanation}

    def _repr_html_(self) -> str | None:
        if self.explanation is None:
            return None
        answer = "No label" if self.label is None else ", ".join(map(str, self.labels or [self.label]))
        parts = [part._repr_html_() for part in (self.candidates, self.explanation) if part]
        return _html.block(_html.paragraph(f"{answer}, with a probability of {self.probability:.4f}"), *parts)


@dataclass(slots=True, repr=False)
class Term(Record):
    """A term, and how far it pushes for a label. ^ is the start of a text, $ its end, and … a gap."""

    label: Label
    term: str
    weight: float


class PredictOptions(TypedDict, total=False):
    top: int | None
    explain: bool
    explain_label: Any
    probabilities: bool
    min_confidence: float | None
    reject_rate: float | None
    thresholds: Mapping[Any, float] | None
    threads: int | None


class Classifier(Labeller):
    """A text classifier, from `train` or `load`.

    Attributes:
        estimate: The scores on `validation`, or else on held-out examples. It is None if none were held out.
    """

    def __init__(self, stored: Stored, facts: Mapping[str, Any], labels: Labels | None = None) -> None:
        super().__init__(stored, facts)
        self._labels = labels or Labels(columns=facts["label_columns"] or (), separator=facts["label_separator"])
        spread = {f"probability_{name}": label for name, label in zip(facts["labels"], self.labels, strict=True)}
        self._types = Types(self.labels, probability_of=spread)
        self._folds: Folds | None = None
        self.estimate: Evaluation | None = facts["estimate"] and evaluation_of(facts["estimate"], self._labels)

    @property
    def suspects(self) -> Results[Suspect]:
        """The examples whose labels are probably wrong, likeliest first. Only cross-validation finds any."""
        if self._folds is None:
            return results_of(Suspect, [], self._types)
        return self._folds.suspects(self._labels, self._types)

    @property
    def held_out(self) -> Results[HeldOut | None] | None:
        """Each example's answer in cross-validation, or None without one. A file or a pickle has none."""
        types = replace(self._types, listed=("label", "predicted") if self.multi_label else ())
        return None if self._folds is None else self._folds.held_out(self._labels, types)

    @property
    def thresholds(self) -> dict[Any, float]:
        """The probability from which a label is given, for those that have one."""
        return {self._labels.restore(name): float(p) for name, p in (self._facts["thresholds"] or {}).items()}

    @property
    def min_confidence(self) -> float:
        """The probability below which there is no answer."""
        return float(self._facts["min_confidence"])

    def strongest_terms(self, top: int = 10) -> Results[Term]:
        """Return the terms that push most for each label, strongest first. Hashed features have none."""
        found = zip(self.labels, self._call("strongest", options={"top": top})[0], strict=True)
        rows = [
            {"label": label, "term": t["Text"], "weight": t["Weight"]} for label, terms in found for t in terms or ()
        ]
        return results_of(Term, rows, self._types)

    @property
    def labels(self) -> list[Any]:
        """The labels that the model knows. A file holds them as strings."""
        return list(self._labels.restore(self._facts["labels"]))

    @property
    def multi_label(self) -> bool:
        """Whether a text may get several labels."""
        return bool(self._facts["multi_label"])

    @overload
    def predict(self, texts: str, **options: Unpack[PredictOptions]) -> Prediction: ...  # type: ignore[overload-overlap]
    @overload
    def predict(self, texts: None, **options: Unpack[PredictOptions]) -> None: ...
    @overload
    def predict(self, texts: Iterable[str], **options: Unpack[PredictOptions]) -> Results[Prediction]: ...
    @overload
    def predict(self, texts: Iterable[str | None], **options: Unpack[PredictOptions]) -> Results[Prediction | None]: ...
    def predict(self, texts: Any, **options: Any) -> Any:
        """Label a text, or each text of a list or column. A null gives None.

        Args:
            top: List this many `candidates`.
            explain: Add the `explanation` of the label.
            explain_label: Explain this label in its place.
            probabilities: Add `probability_of` each label, which in a table is a column `probability_LABEL` each.
            min_confidence: Answer None below this probability.
            reject_rate: Answer None to about this share of valid texts, the least certain.
            thresholds: A dict of the probability from which a label is given.
            threads: Cores to use; all by default.
        """
        options = self._labels.name_keys(options)
        if options.get("explain_label") is not None:
            options["explain_label"] = self._labels.name(options["explain_label"])
        if isinstance(texts, str):
            fields = self._answer_one("predict", texts, options)
            if "explanation" in fields:
                place_words(fields["explanation"], texts)
            fields = self._labels.restore(fields)
            if options.get("probabilities"):
                fields["probability_of"] = self._gather_probabilities(fields)
            return build(Prediction, fields, self._types)
        if is_one(texts):
            return None
        texts = self._read(texts)
        columns = self._answer_each("predict", texts, options)
        if "explanation" in columns.lists:
            for explanation, text in zip(columns["explanation"], texts.items, strict=True):
                place_words(explanation, text)
        if not self._labels.are_names:
            columns.lists = {name: self._labels.restore(columns[name], name) for name in columns.lists}
        if options.get("probabilities"):
            columns.lists = {name: columns[name] for name in columns.lists}
            of_label = self._gather_probabilities(columns.lists)
            rows = zip(*of_label.values(), strict=True)
            columns.lists["probability_of"] = [None if None in r else dict(zip(of_label, r, strict=True)) for r in rows]
        return Results(Prediction, columns, self._types)

    def _gather_probabilities(self, fields: dict[str, Any]) -> dict[Any, Any]:
        """Take out the field of each label."""
        return {label: fields.pop(name) for name, label in self._types.probability_of.items()}

    def _read(self, texts: object, name: str = "texts") -> Texts:
        column = super()._read(texts, name)
        if len(column.columns) > 1 and not self._facts["text_columns"]:
            for heading in set(column.columns).intersection(self._labels.columns or ["label", "labels"]):
                raise DataError(f"{name}[{heading!r}] holds labels; give only the columns of text")
            if "text" in column.columns:  # The command would read that one alone.
                raise DataError(
                    f"the model was trained on one text, and {name} has the columns {column.columns}; "
                    f"give {name}['text'], or an array of the columns to join them all"
                )
        return column

    def __repr__(self) -> str:
        return f"<Classifier of {len(self._facts['labels'])} labels: {self._facts['recipe']}>"


def place_words(explanation: dict[str, Any] | None, text: str) -> None:
    if explanation is not None:
        explanation["text"] = text
        count_in_characters(explanation["words"], text)
        for word in explanation["words"]:
            word["text"] = text[word["start"] : word["end"]]  # with any lone surrogate
