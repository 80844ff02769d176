"""No answer is None, columns keep their types, and notebooks get HTML."""

from html.parser import HTMLParser

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import gramsift

CHARGED = "I was charged twice"
MARKUP = '<img src=x> "$5 & $6" </table>'


@pytest.mark.filterwarnings('ignore:the label "unknown"')
@pytest.mark.parametrize(
    ("classes", "arrow", "polars"),
    [
        (["unknown", "b", "c"], pa.string(), pl.String),
        ([0, 1, 2], pa.int64(), pl.Int64),
        ([0.5, 1.0, 2.0], pa.float64(), pl.Float64),
        ([False, True, True], pa.bool_(), pl.Boolean),
    ],
    ids=str,
)
def test_no_answer_is_none_in_a_column_of_the_labels_type(tickets, tmp_path, classes, arrow, polars):
    model = gramsift.train(tickets[0], np.array(classes)[np.unique(tickets[1], return_inverse=True)[1]])
    for texts, want in ([CHARGED, "", None], [classes[0], None, None]), ([""], [None]), ([None], [None]), ([], []):
        results = model.predict(texts)
        assert results.label == results.to_polars()["label"].to_list() == want
        assert results.to_arrow().schema == pa.schema({"label": arrow, "probability": pa.float64()})
        assert results.to_polars().dtypes == [polars, pl.Float64]
        results.to_pandas().to_parquet(tmp_path / "a.parquet")
        assert pq.read_table(tmp_path / "a.parquet")["label"].to_pylist() == want
        assert pl.read_parquet(tmp_path / "a.parquet").dtypes == [polars, pl.Float64]
    evaluation = model.evaluate([CHARGED, ""], [classes[0]] * 2)
    assert evaluation.confusions == [gramsift.Confusion(classes[0], None, 1)]
    assert evaluation.confusions.to_arrow().schema.types == [arrow, arrow, pa.int64()]
    assert model.predict(CHARGED, min_confidence=1).label is None


def test_a_table_has_the_same_types_whatever_its_rows(tickets):
    several = gramsift.train(tickets[0], [[1, 2] if label == "billing" else [3] for label in tickets[1]])
    index = gramsift.index([CHARGED], columns={"year": [2024]})
    for job in (
        lambda texts: several.predict(texts, top=2, explain_label=1),
        lambda texts: several.predict(texts, top=2).candidates,
        lambda texts: gramsift.detect(texts, top=2, spans=True, shares=True),
        lambda texts: index.search(texts, excerpt=True),
        gramsift.fit_vectorizer(tickets[0]).keywords,
        lambda texts: gramsift.match(texts, [CHARGED]),
        gramsift.dedupe,
    ):
        full = job([CHARGED])
        assert full.to_arrow().to_pylist() == full.to_polars().to_dicts() != []
        for texts in [], [None], [""]:
            assert job(texts).to_arrow().schema == full.to_arrow().schema
            assert job(texts).to_polars().schema == full.to_polars().schema
            assert job(texts).to_pandas().dtypes.equals(full.to_pandas().dtypes)


def test_strings_have_a_type_before_pandas_3(model):
    with pd.option_context("future.infer_string", False):
        assert model.predict([""]).to_pandas()["label"].dtype == "string"


def test_labels_of_several_types_are_a_column_of_their_names(tickets):
    model = gramsift.train(tickets[0], [1 if label == "billing" else label for label in tickets[1]])
    results = model.predict([CHARGED, ""], top=1)
    assert results.label == [1, None]
    assert results.to_arrow()["label"].to_pylist() == results.to_polars()["label"].to_list() == ["1", None]


class Page(HTMLParser):
    def __init__(self, shown):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(shown._repr_html_())
        self.text = "".join(self.texts)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append(data)


def test_notebooks_show_users_text_as_text(tickets):
    texts = [f"{tickets[0][0]} {MARKUP}", *tickets[0][1:]]
    labels = [MARKUP if label == "login" else label for label in ["login", *tickets[1][1:]]]
    model = gramsift.train(texts, labels)
    assert model.suspects.text == [texts[row] for row in model.suspects.row]
    answers = model.predict(texts[:1], explain=True, top=3)
    hits = gramsift.search(texts, ["img"], columns=pd.DataFrame({MARKUP: labels}))
    for shown in model.estimate, model.suspects, answers, answers[0], answers[0].explanation, hits:
        page = Page(shown)
        assert MARKUP in page.text and "img" not in page.tags
        assert all(text.count("$") < 2 for text in page.texts)
    assert f"Accuracy {model.estimate.accuracy:.2%}" in Page(model.estimate).text
    assert texts[0] in Page(answers[0].explanation).text


def test_notebooks_show_the_start_of_a_long_table():
    page = Page(gramsift.detect(["Wo ist der Bahnhof?"] * 1000))
    assert page.tags.count("tr") == 31 and "The first 30 of 1,000 rows" in page.text
