"""Training classifiers, and predicting with them."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, SupportsFloat, TypedDict, overload

from . import _html
from ._errors import DataError
from ._evaluation import Evaluation, evaluate, evaluation_of, refuse_unlabelled
from ._labels import Labels, name_of
from ._model import Model, call, is_one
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
class Suspect(Record):
    """A training example whose label is probably wrong. `row` is its place, from 0."""

    row: int
    label: Label | None
    probability: float
    suggested: Label | None
    suggested_probability: float
    text: str


class PredictOptions(TypedDict, total=False):
    top: int | None
    explain: bool
    explain_label: Any
    min_confidence: float | None
    reject_rate: float | None
    thresholds: Mapping[Any, float] | None
    threads: int | None


class Classifier(Model):
    """A text classifier, from `train` or `load`.

    Attributes:
        estimate: What cross-validation scored. It is None with under 20 examples, and after `load`.
        suspects: The examples whose labels are probably wrong, likeliest first; empty likewise.
    """

    def __init__(self, stored: Stored, facts: Mapping[str, Any], labels: Labels | None = None) -> None:
        super().__init__(stored, facts)
        self._labels = labels or Labels(columns=facts.get("label_columns") or ())
        self._types = Types(self.labels)
        self.estimate: Evaluation | None = None
        self.suspects: Results[Suspect] = results_of(Suspect, [], self._types)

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
                _place_words(fields["explanation"], texts)
            return build(Prediction, self._labels.restore(fields), self._types)
        if is_one(texts):
            return None
        texts = self._read(texts)
        columns = self._answer_each("predict", texts, options)
        if "explanation" in columns.lists:
            for explanation, text in zip(columns["explanation"], texts.items, strict=True):
                _place_words(explanation, text)
        if not self._labels.are_names:
            columns.lists = {name: self._labels.restore(columns[name], name) for name in columns.lists}
        return Results(Prediction, columns, self._types)

    def evaluate(self, texts: Iterable[str], labels: Iterable[Any], **options: Any) -> Evaluation:
        """Score the model on texts that it was not trained on.

        It takes the `min_confidence`, `reject_rate`, `thresholds` and `threads` of `predict`.
        """
        return evaluate(self, self._labels, texts, labels, options)

    def _read(self, texts: object, name: str = "texts") -> Texts:
        column = super()._read(texts, name)
        for heading in column.columns if len(column.columns) > 1 and not self._facts.get("text_columns") else ():
            if heading in (self._labels.columns or ["label", "labels"]):
                raise DataError(f"{name}[{heading!r}] holds labels; give only the columns of text")
        return column

    def __repr__(self) -> str:
        return f"<Classifier of {len(self._facts['labels'])} labels: {self._facts['recipe']}>"


def _place_words(explanation: dict[str, Any] | None, text: str) -> None:
    if explanation is not None:
        explanation["text"] = text
        count_in_characters(explanation["words"], text)
        for word in explanation["words"]:
            word["text"] = text[word["start"] : word["end"]]  # with any lone surrogate


def train(
    texts: Iterable[str],
    labels: Iterable[Any],
    *,
    weights: Iterable[float] | None = None,
    groups: Iterable[Any] | None = None,
    **options: Any,
) -> Classifier:
    """Train a classifier. It needs no tuning: cross-validation chooses the settings.

    Args:
        labels: A label for each text, or a list of labels for each to make a multi-label model.
        weights: How many times each text counts. Those with 0 are left out.
        groups: A value for each text, such as its author. Cross-validation keeps equal ones together.
        options: The flags of `gramsift train` that shape a model, such as `algorithm="nb"`,
            `class_weight="balanced"`, `max_size="2MB"` or `vectors=PATH`.
    """
    column, names = Texts(texts).refuse_nulls(), Labels()
    data: dict[str, Any] = {"labels": refuse_unlabelled(names.read(column, labels))}
    if weights is not None:
        data["weights"] = read_weights(column, weights, "weights")
    if groups is not None:
        data["groups"] = read_groups(column, groups)
    return train_named(column, names, data, options)


def pick(
    texts: Iterable[str | None],
    n: int = 50,
    *,
    model: Classifier | None = None,
    labelled: Iterable[str | None] = (),
    threads: int | None = None,
) -> list[int]:
    """Return the places of up to n texts that are most worth labelling next, the best first.

    Args:
        model: Choose among the texts that it doubts. Without one, the sample is varied and typical.
        labelled: The texts that have a label already, whose near-copies are passed over.
    """
    if model is not None and not isinstance(model, Classifier):
        raise TypeError(f"model must be a gramsift.Classifier, not {type(model).__name__}")
    read = model._read if model else Texts
    first = read(texts).items
    both, stored = Texts(first + read(labelled, "labelled").items), model._stored if model else None
    return list(call("pick", both, {"n": n, "threads": threads}, stored, data=len(first))[0] or ())


def read_groups(texts: Texts, column: object) -> list[str]:
    return [name_of(group).strip() for group in texts.beside(column, "groups")]


def read_weights(texts: Texts, column: object, name: str) -> list[float]:
    weights = texts.beside(column, name)
    for row, weight in enumerate(weights):
        if not isinstance(weight, SupportsFloat) or weight != 0 and not 1e-10 <= float(weight) <= 1e10:
            raise DataError(f"{name}[{row}] is {weight!r}; give 0, or a number from 1e-10 to 1e10")
    if weights and not any(weights):
        raise DataError(f"all of {name} are zero; give some text a weight above zero")
    return [float(weight) for weight in weights]


def train_named(texts: Texts, labels: Labels, data: dict[str, Any], options: Mapping[str, Any]) -> Classifier:
    """Train on texts, with a list in data for the names of their labels, and any for weights and groups."""
    rows = [row for row in range(len(texts)) if "weights" not in data or data["weights"][row] > 0]
    if len(rows) < len(texts):
        texts = Texts([texts.items[row] for row in rows])
        data = {name: [column[row] for row in rows] for name, column in data.items()}
    stored = Stored()
    value, _ = call("train", texts, labels.name_keys(options), keep=stored, data={**data, "rows": rows})
    model = Classifier(stored, value["facts"], labels)
    if value["estimate"] is not None:
        model.estimate = evaluation_of(value["estimate"], labels)
    suspects = [
        {
            "row": rows[suspect["Row"]],
            "label": suspect["Given"]["Label"] or None,
            "probability": round(suspect["Given"]["Probability"], 4),
            "suggested": suspect["Suggested"]["Label"] or None,
            "suggested_probability": round(suspect["Suggested"]["Probability"], 4),
            "text": texts.items[suspect["Row"]],
        }
        for suspect in value["suspects"] or ()
    ]
    model.suspects = results_of(Suspect, labels.restore(suspects), model._types)
    return model
