import pickle

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import gramsift

GERMAN, FRENCH = "Wo ist der Bahnhof?", "Paris vaut bien une messe"
RUSSIAN = "Сегодня в городе очень хорошая погода, и мы идём гулять."
ENGLISH = "The weather is lovely today, so we are going for a walk."


def test_one_text():
    answer = gramsift.detect(GERMAN)
    assert (answer.language, answer.name) == ("de", "German")
    assert 0.5 < answer.confidence <= 1
    assert gramsift.detect("").language == "und"
    assert gramsift.detect(None) is None


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, []),
        ({"top": 3}, ["--top=3"]),
        ({"languages": "en,fr", "force": True}, ["--languages=en,fr", "--force"]),
        ({"codes": "flores", "top": 2}, ["--codes=flores", "--top=2"]),
        ({"codes": "iso639-3", "languages": "ger,fra"}, ["--codes=iso639-3", "--languages=de,fr"]),
        ({"languages": {"de"}}, ["--languages=de"]),
        ({"hints": {"nl": 500}, "min_confidence": np.float32(0.5)}, ["--hint=nl=500", "--min-confidence=0.5"]),
    ],
)
def test_every_field_is_the_commands(command, options, flags):
    texts = [GERMAN, FRENCH, RUSSIAN, "water", "12345"]
    printed = command("detect", "--format=jsonl", *flags, lines=texts)
    results = gramsift.detect(texts, **options)
    assert results.to_arrow().to_pylist() == printed
    assert list(results) == [gramsift.detect(text, **options) for text in texts] == [results[i] for i in range(5)]


@pytest.mark.parametrize(
    "make",
    [
        list,
        tuple,
        iter,
        pd.Series,
        lambda texts: pd.Series(texts, dtype="string"),
        lambda texts: pd.Series(texts, dtype="category"),
        lambda texts: pd.DataFrame({"text": texts}),
        lambda texts: np.array(texts, dtype=object),
        pl.Series,
        lambda texts: pl.DataFrame({"text": texts}),
        pa.array,
        lambda texts: pa.array(texts).dictionary_encode(),
        lambda texts: pa.chunked_array([texts[:3], texts[3:]]),
        lambda texts: pa.table({"text": texts}),
    ],
)
def test_nulls_keep_their_place(make):
    results = gramsift.detect(make([None, GERMAN, None, FRENCH]))
    assert results.language == [None, "de", None, "fr"]
    assert [answer and answer.language for answer in results] == results["language"]
    assert results[0] is None and results[-1].name == "French"
    assert results[1:3] == [results[1], None]


def test_codes():
    assert gramsift.detect([GERMAN, None, RUSSIAN, ""], codes="iso639-3").language == ["deu", None, "rus", "und"]
    answer = gramsift.detect(f"{RUSSIAN} {ENGLISH}", codes="flores", spans=True, shares=True)
    assert [span.language for span in answer.spans] == ["rus_Cyrl", "eng_Latn"]
    assert {share.language for share in answer.shares} == {"rus_Cyrl", "eng_Latn"}
    assert gramsift.detect(GERMAN).language == "de"
    with pytest.raises(gramsift.OptionError, match="one of bcp47, iso639-3, flores"):
        gramsift.detect(GERMAN, codes="iso")


def test_tables():
    frame = pd.DataFrame({"text": [GERMAN, None, FRENCH]}, index=[7, 5, 9])
    results = gramsift.detect(frame["text"])
    joined = frame.join(results.to_pandas())
    assert list(joined) == ["text", "language", "confidence", "name"]
    assert joined.loc[9, "language"] == "fr" and joined.loc[5].isna().all()
    assert results.to_polars()["language"].to_list() == ["de", None, "fr"]
    assert pickle.loads(pickle.dumps(results)) == results
    assert list(gramsift.detect([]).to_pandas()) == ["language", "confidence", "name"]
    assert gramsift.detect([]) == []


def test_order_holds_over_many_frames():
    picks = np.random.default_rng(1).integers(3, size=20_000)
    texts = np.array([GERMAN, FRENCH, RUSSIAN])[picks]
    assert gramsift.detect(texts, threads=3).language == np.array(["de", "fr", "ru"])[picks].tolist()


def test_spans_index_the_string():
    text = f"😀\ud800 {RUSSIAN} {ENGLISH}"
    for spans in gramsift.detect(text, spans=True).spans, gramsift.detect([None, text], spans=True)[1].spans:
        assert spans.language == ["ru", "en"]
        assert RUSSIAN[:-1] in text[spans[0].start : spans[0].end]
        assert text[spans[1].start : spans[1].end].strip(" .") == ENGLISH[:-1]
    table = gramsift.detect([None, text], spans=True).spans.to_pandas()
    assert table[["row", "language"]].values.tolist() == [[1, "ru"], [1, "en"]]


def test_odd_and_huge_texts():
    odd = [f"\0{GERMAN}\0", f"{FRENCH} \udc80", "\ud83d\ude00", f"{ENGLISH}\nÿ"]
    assert (
        gramsift.detect(odd).language == [gramsift.detect(text).language for text in odd] == ["de", "fr", "und", "en"]
    )
    assert gramsift.detect(ENGLISH * (50_000_000 // len(ENGLISH))).language == "en"


@pytest.mark.parametrize(
    ("texts", "options", "kind", "message"),
    [
        (GERMAN, {"langauges": "de"}, TypeError, "did you mean languages"),
        ([GERMAN] * 50_000, {"min_confidence": 2}, gramsift.OptionError, "^min_confidence"),
        (GERMAN, {"min_confidence": float("nan")}, gramsift.OptionError, "min_confidence cannot be nan"),
        (GERMAN, {"top": "3"}, ValueError, "top must be a whole number"),
        (GERMAN, {"threads": 0}, ValueError, "threads must be"),
        (GERMAN, {"languages": ["klingon"]}, ValueError, "klingon"),
        (GERMAN.encode(), {}, TypeError, "not bytes"),
        (np.array(GERMAN), {}, TypeError, "a list or a column"),
        ([GERMAN, 3], {}, TypeError, r"texts\[1\] is int"),
        (pd.DataFrame({"a": ["x"], "b": [7]}), {}, TypeError, r"texts\['b'\]\[0\] is int"),
    ],
)
def test_errors(texts, options, kind, message):
    with pytest.raises(kind, match=message):
        gramsift.detect(texts, **options)
    assert gramsift.detect(GERMAN).language == "de"


def test_a_detector_of_the_command(command, tmp_path):
    command("cut-languages", "--languages=de,fr", "-o", tmp_path / "two.model")
    detector = gramsift.load(tmp_path / "two.model")
    assert detector.languages().to_arrow().to_pylist() == command(
        "languages", "--model", tmp_path / "two.model", "--format=jsonl"
    )
    assert detector.detect([GERMAN, FRENCH]).language == ["de", "fr"]
    assert len(gramsift.languages()) > 200


def test_evaluate():
    evaluation = gramsift.detector.evaluate([GERMAN, FRENCH, ENGLISH, RUSSIAN], ["de_AT", "fr", "en", "en"])
    assert evaluation.accuracy == 0.75
    assert evaluation.confusions == [gramsift.Confusion("en", "ru", 1)]
