"""Labels, values and tables of texts mean what the command takes them for."""

import datetime
import unicodedata
from decimal import Decimal

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from scipy.sparse import csr_matrix

import gramsift
from gramsift.sklearn import TfidfVectorizer

NEW = ["I was charged twice", "The courier never came", "I forgot my password"]
TABLES = [pd.DataFrame, pl.DataFrame, pa.table]


@pytest.fixture(scope="module")
def marks(tickets):
    return {name: [int(label in (name, "login")) for label in tickets[1]] for name in ("delivery", "billing")}


@pytest.fixture(scope="module")
def halves(tickets):
    """Each ticket in two columns, of which some cells are null or empty."""
    subjects, bodies = zip(*(text.split(" ", 1) for text in tickets[0]), strict=True)
    return {"subject": [None, "", *subjects[2:]], "body": [*bodies[:-1], None]}


def reloaded(model, folder):
    model.save(folder / "reloaded.model")
    return gramsift.load(folder / "reloaded.model")


@pytest.mark.parametrize(
    "make",
    [
        lambda rows: rows.tolist(),
        lambda rows: [tuple(row) for row in rows.astype(bool).tolist()],
        lambda rows: rows.astype(float),
        list,
        lambda rows: np.where(rows, 1, None).tolist(),
        csr_matrix,
        pd.DataFrame,
        lambda rows: pa.array(rows.tolist()),
    ],
)
def test_rows_of_0_and_1_are_marks(tickets, marks, make):
    rows = np.array(list(marks.values())).T
    model = gramsift.train(tickets[0], make(rows))
    assert [sorted(labels) for labels in model.predict(NEW).labels] == [[1], [0], [0, 1]]
    assert model.evaluate(tickets[0], make(rows)).labels.support == rows.sum(axis=0).tolist()


def test_lists_of_numbers_that_are_no_marks_are_labels(tickets):
    numbers = {"billing": [0], "delivery": [1], "login": [0, 1]}
    model = gramsift.train(tickets[0], [numbers[label] for label in tickets[1]])
    assert [sorted(labels) for labels in model.predict(NEW).labels] == list(numbers.values())


@pytest.mark.parametrize("make", TABLES)
def test_a_table_of_marks_names_its_labels(command, tickets, marks, make, tmp_path):
    spelt = {"delivery": marks["delivery"], "billing": ["Yes" if mark else None for mark in marks["billing"]]}
    pd.DataFrame({"text": tickets[0], **spelt}).to_csv(tmp_path / "a.csv", index=False)
    command("train", tmp_path / "a.csv", "--label-column=delivery", "--label-column=billing", "-o", tmp_path / "a")
    model = gramsift.train(tickets[0], make(spelt))
    assert model.labels == ["billing", "delivery"]
    assert model.predict(NEW) == gramsift.load(tmp_path / "a").predict(NEW)
    assert model.evaluate(tickets[0], np.array(list(marks.values())).T) == model.evaluate(tickets[0], make(spelt))
    with pytest.raises(gramsift.DataError, match=r"labels\[1\] has 2 for 'b'"):
        gramsift.train(["x", "y"], make({"a": [0, 1], "b": [1, 2]}))


@pytest.mark.parametrize(
    ("classes", "names"),
    [
        ([1.0, 2.5, -0.0], ["1", "2.5", "0"]),
        ([1e15, 1e-7, 100.0], ["1000000000000000", "0.0000001", "100"]),
        (np.float32([0.1, 4.1, 2]), ["0.1", "4.1", "2"]),
        ([Decimal("1.00"), Decimal("1.50"), Decimal(20)], ["1", "1.5", "20"]),
        ([True, False, False], ["true", "false", "false"]),
    ],
    ids=str,
)
def test_labels_are_spelt_as_json_is_read(tickets, classes, names, tmp_path):
    labels = np.array(classes)[np.unique(tickets[1], return_inverse=True)[1]]
    for given in labels, list(labels), pd.Series(labels):
        model = gramsift.train(tickets[0], given)
        assert model.predict(NEW).label == list(classes)
        assert reloaded(model, tmp_path).predict(NEW).label == names
        assert reloaded(model, tmp_path).evaluate(tickets[0], given).accuracy == 1


def test_labels_are_composed(tickets, tmp_path):
    composed, decomposed = "café", unicodedata.normalize("NFD", "café")
    labels = [decomposed if label == "billing" else label for label in tickets[1]]
    model = gramsift.train(tickets[0], labels, thresholds={composed: 0.4})
    assert model.predict(NEW[0]).label == decomposed  # It equals what was given.
    assert reloaded(model, tmp_path).labels[0] == composed
    assert reloaded(model, tmp_path).evaluate(tickets[0], labels).accuracy == 1
    labels[labels.index(decomposed)] = composed
    assert gramsift.train(tickets[0], labels).labels == [composed, "delivery", "login"]


@pytest.mark.parametrize("make", TABLES)
def test_where_finds_a_value_of_any_type(make):
    day, noon = datetime.date(2024, 1, 2), datetime.datetime.fromisoformat("2024-01-02 12:00")
    columns = {
        "year": [2024, None, 2023],
        "day": [day, None, None],
        "time": [noon, None, None],
        "ok": [True, None, False],
    }
    index = gramsift.index(["tea"] * 3, ids=[7.0, 8.0, 9.0], columns=make(columns | {"stars": np.float32([4.1, 1, 2])}))
    for where in (
        *({"year": year} for year in (2024, 2024.0, "2024", np.int16(2024), [2024, 1999], range(2024, 2030))),
        *({"time": time} for time in (noon, pd.Timestamp(noon), np.datetime64(noon, "ns"), "2024-01-02T12:00:00")),
        *({"day": day}, {"ok": True}, {"stars": 4.1}, {"id": 7}),
    ):
        assert index.search("tea", where=where).id == ["7"], where


@pytest.mark.parametrize("make", [*TABLES, lambda columns: np.array(list(columns.values())).T])
def test_a_table_is_a_text(tickets, halves, make):
    joined = [" ".join(filter(None, row)) for row in zip(*halves.values(), strict=True)]
    table, model = make(halves), gramsift.train(make(halves), tickets[1])
    assert model.predict(table, explain=True) == gramsift.train(joined, tickets[1]).predict(joined, explain=True)
    assert model.evaluate(table, tickets[1]) == model.evaluate(joined, tickets[1])
    assert gramsift.search(table, "password").text == gramsift.search(joined, "password").text
    for job in (
        gramsift.detect,
        gramsift.keywords,
        gramsift.dedupe,
        lambda t: gramsift.pick(t, 5),
        lambda t: gramsift.match(t, t),
    ):
        assert job(table) == job(joined)
    assert gramsift.detect(make({"a": [None, "Wo ist"], "b": [None, "der Bahnhof?"]})).language == [None, "de"]


def test_labels_do_not_leak_into_the_text(model, tickets):
    frame = pd.DataFrame({"text": tickets[0], "label": tickets[1]})
    for call in gramsift.train, TfidfVectorizer().fit, model.evaluate, lambda texts, _: model.predict(texts):
        with pytest.raises(gramsift.DataError, match=r"\['label'\] holds"):
            call(frame, frame["label"])
    with pytest.raises(gramsift.DataError, match=r"give texts\['text'\]"):
        model.predict(frame.rename(columns={"label": "author"}))
    assert gramsift.train(frame[["text"]], frame["label"]).predict(frame) == model.predict(tickets[0])
