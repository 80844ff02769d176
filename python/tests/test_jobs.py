"""Each job gives the command's answers, and refuses what the command does."""

import json
import pickle
import subprocess

import numpy as np
import pandas as pd
import pytest

import gramsift

NEW = ["I was charged twice", "The courier never came", "I forgot my password"]
TRAIN, TEST = "examples/tickets.csv", "examples/tickets-test.csv"


@pytest.fixture(scope="module")
def train(checkout):
    frame = pd.read_csv(checkout / TRAIN)
    return frame[["text"]], frame["label"]


@pytest.fixture(scope="module")
def later(checkout):
    frame = pd.read_csv(checkout / TEST)
    return frame[["text"]], frame["label"]


@pytest.fixture
def saved(tmp_path):
    def save(model, name="ours"):
        model.save(tmp_path / name)
        return tmp_path / name

    return save


def lines_of(path, *left_out):
    rows = map(json.loads, path.read_text("utf-8").splitlines())
    return [{name: value for name, value in row.items() if name not in left_out} for row in rows]


def scores_of(checkout, *arguments):
    return json.loads(
        subprocess.check_output([gramsift.binary_path(), "eval", "--format=json", *arguments], cwd=checkout)
    )


@pytest.mark.parametrize(
    ("options", "flags"),
    [({}, []), ({"stream": True}, ["--stream"]), ({"stream": True, "epochs": 2}, ["--stream", "--epochs=2"])],
)
def test_training_gives_the_commands_file(command, train, saved, tmp_path, options, flags):
    command("train", TRAIN, "-o", tmp_path / "theirs", *flags)
    assert saved(gramsift.train(*train, **options)).read_bytes() == (tmp_path / "theirs").read_bytes()


def test_validation_makes_the_estimate(train, later):
    model = gramsift.train(*train, validation=later)
    assert model.estimate == model.evaluate(*later) and model.estimate.examples == 10
    both = [pd.concat(pair) for pair in zip(train, later, strict=True)]
    with pytest.warns(gramsift.GramsiftWarning, match="48 of the texts of validation"):
        assert gramsift.train(*train, validation=both).estimate == model.estimate
    with pytest.raises(gramsift.OptionError, match="validation must be a pair"):
        gramsift.train(*train, validation=TEST)


def test_held_out_answers_and_suspects(command, train, tmp_path):
    held_out, suspects = tmp_path / "held-out.jsonl", tmp_path / "suspects.jsonl"
    command("train", TRAIN, "-o", tmp_path / "theirs", "--predictions", held_out, "--suspects", suspects)
    model = gramsift.train(*train)
    assert model.held_out.to_arrow().to_pylist() == lines_of(held_out, "row", "place", "id", "text")
    assert model.suspects.to_arrow().to_pylist() == [
        {**line, "row": line["row"] - 1} for line in lines_of(suspects, "place", "id")
    ]
    pickled = pickle.dumps(model)
    assert model.suspects.text[0].encode() not in pickled and pickle.loads(pickled).suspects.row == model.suspects.row
    assert gramsift.train(*train, folds=1).held_out is None


def test_skipped_rows_keep_their_place(tickets, model):
    texts, labels = pd.Series([None, "left out", *tickets[0]], range(50, 100)), [None, "login", *tickets[1]]
    found = gramsift.train(texts, labels, weights=[1, 0] + [1] * 48, skip_unlabelled=True).held_out
    assert found[:2] == [None, None] and found[2:] == model.held_out
    assert found.to_pandas().index.equals(texts.index)


def test_labels_between_separators(tickets, saved):
    lists = [[label, "money"] if label == "billing" else [label] for label in tickets[1]]
    cells = [" | ".join(labels) for labels in lists]
    model = gramsift.train(tickets[0], cells, label_separator="|")
    assert model.held_out == gramsift.train(tickets[0], lists).held_out
    assert model.held_out.to_arrow()["label"].to_pylist() == lists
    assert gramsift.load(saved(model)).evaluate(tickets[0], cells) == model.evaluate(tickets[0], lists)


def test_a_table_of_probabilities(command, model, saved):
    printed = command("predict", "--model", saved(model), "--format=jsonl", "--probabilities", lines=NEW)
    results = model.predict([*NEW, None], probabilities=True)
    assert results.to_arrow().to_pylist() == [*printed, dict.fromkeys(printed[0])]
    assert results[0] == model.predict(NEW[0], probabilities=True)
    assert results[0].probability_of == {label: printed[0][f"probability_{label}"] for label in model.labels}
    assert model.predict([], probabilities=True).to_arrow().schema == results.to_arrow().schema


def test_a_model_can_be_read(checkout, tickets, saved):
    numbers = np.unique(tickets[1], return_inverse=True)[1]
    model = gramsift.train(tickets[0], numbers, thresholds={2: 0.25}, min_confidence=0.125)
    assert (model.thresholds, model.min_confidence) == ({2: 0.25}, 0.125)
    facts = json.loads(subprocess.check_output([gramsift.binary_path(), "inspect", "--format=json", saved(model)]))
    terms = model.strongest_terms().to_pandas()
    assert {str(label): list(rows["term"]) for label, rows in terms.groupby("label")} == facts["strongest_terms"]
    assert gramsift.load(saved(model)).estimate.macro_f1 == pytest.approx(facts["cross_validation"]["macro_f1"])


def test_updating_a_classifier(command, train, later, saved, tmp_path):
    old = gramsift.train(*train, algorithm="nb")
    command("train", TEST, "--update", saved(old, "old"), "-o", tmp_path / "theirs")
    assert saved(gramsift.train(*later, update=old)).read_bytes() == (tmp_path / "theirs").read_bytes()
    assert saved(old).read_bytes() == (tmp_path / "old").read_bytes()


def test_updating_an_index(command, articles, saved, tmp_path):
    frame, new = pd.DataFrame(articles), pd.DataFrame({"id": ["solar", "tea"], "text": NEW[:2], "label": "new"})
    new.to_csv(tmp_path / "new.csv", index=False)
    old = gramsift.index(frame[["text"]], ids=frame["id"], columns=frame[["label"]])
    command("index", tmp_path / "new.csv", "--update", saved(old, "old"), "-o", tmp_path / "theirs")
    updated = gramsift.index(new, ids=new["id"], columns=new[["label"]], update=old)
    assert saved(updated).read_bytes() == (tmp_path / "theirs").read_bytes()
    assert (len(old), len(updated), updated.search("charged").id) == (6, 7, ["solar"])


def test_a_fitted_vectorizer_is_applied(command, articles, tickets, saved):
    texts, fitted = [article["text"] for article in articles], gramsift.fit_vectorizer(tickets[0])
    run = ["examples/articles.jsonl", "--format=jsonl", "--model", saved(fitted)]
    hits = gramsift.search(texts, "the", model=fitted)
    assert hits.score == [line["score"] for line in command("search", *run, "--query=the")] != []
    found = [keywords.to_arrow().to_pylist() for keywords in gramsift.keywords(texts, model=fitted)]
    assert found == [line["keywords"] for line in command("keywords", *run)]


def test_comparing_and_reporting(checkout, train, later, saved, tmp_path):
    first, second = gramsift.train(*train), gramsift.train(*train, algorithm="nb")
    models, table = ["--model", saved(first, "1"), "--model", saved(second, "2")], tmp_path / "differences.jsonl"
    printed = scores_of(checkout, TEST, *models, "--differences", table)
    found = gramsift.compare(first, second, *later, report=tmp_path / "two.html")
    assert (found.first, found.second) == (first.evaluate(*later), second.evaluate(*later))
    assert found.macro_f1_difference == gramsift.Difference(**printed["macro_f1_difference"])
    want = [{**line, "row": line["row"] - 1} for line in lines_of(table, "place", "id")]
    assert found.differences.to_arrow().to_pylist() == want != []
    first.evaluate(*later, report=tmp_path / "one.html")
    for page in found._repr_html_(), *((tmp_path / name).read_text("utf-8") for name in ("one.html", "two.html")):
        assert want[0]["text"] in page
    with pytest.raises(gramsift.OptionError, match="cannot be compared with a detector"):
        gramsift.compare(first, gramsift.detector, *later)


def test_a_model_remembers_its_columns(command, tickets, saved, tmp_path):
    frame = pd.DataFrame([text.split(" ", 1) for text in tickets[0]], columns=["subject", "body"])
    frame["topic"], frame["id"] = tickets[1], range(48)
    frame.to_csv(tmp_path / "a.csv", index=False)
    columns = ["--text-column=subject", "--text-column=body", "--label-column=topic"]
    command("train", tmp_path / "a.csv", *columns, "-o", tmp_path / "theirs")
    model = gramsift.train(frame[["subject", "body"]], frame["topic"])
    assert saved(model).read_bytes() == (tmp_path / "theirs").read_bytes()
    shuffled = frame.iloc[:, ::-1].rename(columns=str.title)
    assert gramsift.load(saved(model)).predict(shuffled) == model.predict(tickets[0])
    with pytest.raises(gramsift.DataError, match=r"texts lacks \['body'\]"):
        model.predict(frame[["subject", "id"]])
    other = gramsift.train(frame[["body"]], frame["topic"])
    assert gramsift.compare(model, other, frame, frame["topic"]).second == other.evaluate(frame["body"], frame["topic"])


def test_detectors_are_the_commands(command, checkout, saved, tmp_path):
    theirs = tmp_path / "theirs"
    command("cut-languages", "--languages=de,fr", "-o", theirs)
    base = gramsift.detector.cut(["de", "fr"])
    assert saved(base, "base").read_bytes() == theirs.read_bytes()
    texts = {path.stem: path.read_text("utf-8") for path in sorted((checkout / "examples/languages").iterdir())}
    command("train-languages", "examples/languages", "-o", theirs)
    assert saved(gramsift.train_languages(texts)).read_bytes() == theirs.read_bytes()
    command("train-languages", "examples/languages", "--base", tmp_path / "base", "-o", theirs)
    columns = {{"es": "spa"}.get(tag, tag): pd.Series(text.splitlines()) for tag, text in texts.items()}
    assert saved(gramsift.train_languages(columns, base=base)).read_bytes() == theirs.read_bytes()


def test_a_detector_of_word_counts():
    counts = {"x-up": {"zig": 5, "zigzig": 2.5}, "x-down": {"mommo": 3, "mum": 1}}
    detector = gramsift.train_languages(counts, names={"x-up": "Up"}, weights={"x-up": 2})
    assert detector.detect("zig zigzig zig", force=True).name == "Up"
    with pytest.raises(gramsift.DataError, match="French"):
        gramsift.train_languages({"French": "bonjour"})


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({"groups": range(48), "folds": 1}, "--group-column=text --folds=1"),
        ({"groups": range(48), "stream": True}, "--group-column=text --stream"),
        ({"reject_rate": 0.1, "folds": 1}, "--reject-rate=0.1 --folds=1"),
        ({"epochs": 2}, "--epochs=2"),
        ({"epochs": 0, "stream": True}, "--epochs=0 --stream"),
        ({"algorithm": "nb", "stream": True}, "--algorithm=nb --stream"),
        ({"folds": 0}, "--folds=0"),
    ],
)
def test_training_refuses_what_the_command_does(command, train, tmp_path, options, flags):
    with pytest.raises(subprocess.CalledProcessError):
        command("train", TRAIN, "-o", tmp_path / "theirs", *flags.split())
    with pytest.raises(gramsift.OptionError, match="|".join(options)) as caught:
        gramsift.train(*train, **options)
    assert "--" not in str(caught.value)


def test_other_jobs_refuse_what_the_command_does(model):
    index, fitted = gramsift.index(NEW), gramsift.fit_vectorizer(NEW)
    for job in (
        gramsift.detect,
        model.predict,
        gramsift.keywords,
        index.search,
        lambda t, **o: gramsift.match(t, t, **o),
    ):
        with pytest.raises(gramsift.OptionError, match="top must be"):
            job(NEW, top=0)
    for options in {"update": index, "stem": "en"}, {"model": fitted, "stem": "en"}, {"update": index, "model": fitted}:
        with pytest.raises(gramsift.OptionError, match="cannot apply with"):
            gramsift.index(NEW, **options)
    with pytest.raises(gramsift.Error, match="only naive Bayes"):
        gramsift.train(NEW, ["a", "b", "c"], update=model)
