"""Language detection."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypedDict, overload

from ._errors import OptionError
from ._evaluation import Labeller
from ._model import call, is_one, stored_of
from ._pool import Stored
from ._results import Record, Results, build, results_of
from ._texts import Texts, count_in_characters

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(slots=True, repr=False)
class Span(Record):
    """A stretch of one language: `text[start:end]`."""

    language: str
    confidence: float
    name: str
    start: int
    end: int


@dataclass(slots=True, repr=False)
class Share(Record):
    """How much of a text, from 0 to 1, is in one language."""

    language: str
    share: float
    name: str


@dataclass(slots=True, repr=False)
class Detection(Record):
    """A text's language: a tag such as "de", or "und" for none. The lists are None unless asked for."""

    language: str
    confidence: float
    name: str
    candidates: Results[Detection] | None = None
    spans: Results[Span] | None = None
    shares: Results[Share] | None = None

    @classmethod
    def _parts(cls) -> Mapping[str, type[Record]]:
        return {"candidates": Detection, "spans": Span, "shares": Share}


@dataclass(slots=True, repr=False)
class Language(Record):
    """A language that a detector knows, and the number of distinct words that it was trained on."""

    language: str
    name: str
    scripts: list[str]
    words: int
    learnt_from: str | None = None


class DetectOptions(TypedDict, total=False):
    languages: str | Iterable[str] | None
    hints: str | Iterable[str] | Mapping[str, float] | None
    force: bool
    min_confidence: float | None
    codes: str | None
    top: int | None
    spans: bool
    shares: bool
    threads: int | None


class Detector(Labeller):
    """A language detector, from `train_languages`, `cut` or `load`."""

    @overload
    def detect(self, texts: str, **options: Unpack[DetectOptions]) -> Detection: ...  # type: ignore[overload-overlap]
    @overload
    def detect(self, texts: None, **options: Unpack[DetectOptions]) -> None: ...
    @overload
    def detect(self, texts: Iterable[str], **options: Unpack[DetectOptions]) -> Results[Detection]: ...
    @overload
    def detect(self, texts: Iterable[str | None], **options: Unpack[DetectOptions]) -> Results[Detection | None]: ...
    def detect(self, texts: Any, **options: Any) -> Any:
        """Say what language a text is in, or each text of a list or column. A null gives None.

        Args:
            languages: The only tags to answer, besides "und".
            hints: Tags to favour, or a dict of each tag's weight.
            force: Answer with the nearest language rather than "und".
            min_confidence: Answer "und" below this probability.
            codes: The form of the tags: "bcp47", "iso639-3" or "flores".
            top: List this many `candidates`.
            spans: List the stretches of each language.
            shares: List each language's share of the text.
            threads: Cores to use; all by default.
        """
        if "hints" in options and isinstance(options["hints"], Mapping):
            options["hints"] = [f"{tag}={weight}" for tag, weight in options["hints"].items()]
        if isinstance(texts, str):
            fields = self._answer_one("detect", texts, options)
            if "spans" in fields:
                count_in_characters(fields["spans"], texts)
            return build(Detection, fields)
        if is_one(texts):
            return None
        texts = Texts(texts)
        columns = self._answer_each("detect", texts, options)
        if "spans" in columns.lists:
            for spans, text in zip(columns["spans"], texts.items, strict=True):
                count_in_characters(spans, text)
        return Results(Detection, columns)

    def languages(self, *, codes: str | None = None) -> Results[Language]:
        """List the languages that the detector knows."""
        return results_of(Language, self._call("languages", options={"codes": codes})[0])

    def cut(self, languages: str | Iterable[str]) -> Detector:
        """Return a smaller detector, which answers only these tags."""
        stored = Stored()
        return Detector(stored, self._call("cut", options={"languages": languages}, keep=stored)[0])

    def __repr__(self) -> str:
        return "<Detector>" if self._stored else "<Detector, built in>"


def train_languages(
    texts: Mapping[str, str | Iterable[Any] | Mapping[str, float]],
    *,
    base: Detector | None = None,
    names: Mapping[str, str] | None = None,
    weights: Mapping[str, float] | None = None,
    **options: Any,
) -> Detector:
    """Train a language detector. A few pages of each language will do.

    Args:
        texts: For each tag, a text, a column of texts, or a dict of words and their counts.
        base: A detector to add the languages to, such as `gramsift.detector`.
        names: What to call each tag, if not by its English name.
        weights: How common each language is beside the others; 1 by default.
        options: `max_size` and `threads`.
    """
    if not isinstance(texts, Mapping):
        raise TypeError(f'texts must be a dict by tag, such as {{"fr": texts}}, not {type(texts).__name__}')
    names, weights = names or {}, weights or {}
    for tag in (names.keys() | weights.keys()) - texts.keys():
        raise OptionError(f"names or weights has {tag!r}, and texts does not")
    sources, lines = [], []
    for tag, given in texts.items():
        if weights.get(tag) == 0:  # The engine would take that for the default.
            raise OptionError(f"weights has 0 for {tag!r}; give a number above 0, or leave the language out")
        source: dict[str, Any] = {"tag": str(tag), "name": names.get(tag), "weight": weights.get(tag)}
        if isinstance(given, Mapping):
            source["counts"] = [float(count) for count in given.values()]
        some = Texts(
            [given] if isinstance(given, str) else list(given) if "counts" in source else given, f"texts[{tag!r}]"
        )
        sources.append({**source, "size": len(some)})
        lines += some.items
    stored, data = Stored(), {"sources": sources, "hasBase": base is not None}
    facts, _ = call("train_languages", Texts(lines), options, stored_of(base, Detector, "base"), stored, data=data)
    return Detector(stored, facts)
