import copy
import pickle

import numpy as np
import pandas as pd
import pytest
from scipy.sparse import load_npz
from sklearn.metrics import accuracy_score, f1_score

import gramsift

NEW = ["I was charged twice", "The courier never came", "I forgot my password"]


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ({}, []),
        ({"algorithm": "nb", "alpha": 0.5, "folds": None}, ["--algorithm=nb", "--alpha=0.5"]),
        ({"ngrams": (1, 2), "max_df": 1.0, "calibrate": False}, ["--ngrams=1-2", "--max-df=1.0", "--calibrate=false"]),
        ({"class_weight": {"login": 3}, "stop_words": "en"}, ["--class-weight=login=3", "--stop-words=en"]),
        ({"thresholds": {"login": 0.2}, "reject_rate": 0.1}, ["--threshold=login=0.2", "--reject-rate=0.1"]),
    ],
)
def test_classifier_files_are_the_commands(command, tickets, tmp_path, options, flags):
    ours, theirs = tmp_path / "ours.model", tmp_path / "theirs.model"
    gramsift.train(*tickets, **options).save(ours)
    command("train", "examples/tickets.csv", "-o", theirs, *flags)
    printed = command("predict", "--model", ours, "--format=jsonl", "--top=2", "--explain", lines=NEW)
    for line, text in zip(printed, NEW, strict=True):
        line["explanation"]["text"] = text
    assert gramsift.load(theirs).predict(NEW, top=2, explain=True).to_arrow().to_pylist() == printed


def test_predict(model):
    assert model.labels == model.predict(NEW).label == ["billing", "delivery", "login"]
    assert model.predict([NEW[0], None], explain=True) == [model.predict(NEW[0], explain=True), None]
    assert model.predict("").label is None
    for twin in pickle.loads(pickle.dumps(model)), copy.deepcopy(model):
        assert twin.predict(NEW) == model.predict(NEW)


def test_explanations_index_the_string(model):
    text = "Привет 😀\udc80 café: I was charged twice"
    explanation = model.predict(text, explain=True).explanation
    assert (text.index("charged"), text.index(" twice")) in [(word.start, word.end) for word in explanation.words]
    assert explanation.base + sum(explanation.words.weight) == pytest.approx(explanation.score, abs=1e-5)


def test_labels_keep_their_type(tickets):
    texts, labels = tickets
    numbers = pd.Series(labels).map({"billing": 10, "delivery": 2, "login": 0})
    model = gramsift.train(texts, numbers, class_weight={0: 2})
    assert model.predict(NEW).label == [10, 2, 0]
    answer = model.predict(NEW[0], top=1, explain_label=0)
    assert (answer.label, answer.candidates[0].label, answer.explanation.label) == (10, 10, 0)
    assert set(model.estimate.labels.label) == set(model.evaluate(texts, numbers).labels.label) == {0, 2, 10}


def test_several_labels(tickets):
    texts, labels = tickets
    model = gramsift.train(texts, [[label, "money"] if label == "billing" else [label] for label in labels])
    assert model.multi_label and set(model.predict(NEW[0]).labels) == {"billing", "money"}


def test_evaluation_is_scikit_learns(model, tickets):
    texts, labels = tickets[0], tickets[1][:40] + ["billing"] * 8
    evaluation, answers = model.evaluate(texts, labels), model.predict(texts).label
    assert evaluation.accuracy == pytest.approx(accuracy_score(labels, answers)) and evaluation.accuracy < 1
    perfect = model.evaluate(*tickets)
    assert repr(perfect.accuracy) == repr(perfect.labels.f1[0]) == "1.0"
    assert evaluation.to_pandas()["f1"].tolist() == pytest.approx(f1_score(labels, answers, average=None))


def test_weights_groups_and_suspects(tickets):
    texts, labels = tickets
    wrong = ["login", *labels[1:]]
    model = gramsift.train(["left out", *texts], ["other", *wrong], weights=[0] + [1] * 48, groups=np.arange(49) // 2)
    assert "other" not in model.labels and model.estimate.examples == 48
    assert (1, "login", "billing") in [(s.row, s.label, s.suggested) for s in model.suspects]


def test_word_vectors(command, tickets, tmp_path):
    chance, vectors = np.random.default_rng(1), tmp_path / "words.vec"
    axes = dict(zip(sorted(set(tickets[1])), np.eye(8), strict=False))
    rows = {word: axes[label] for text, label in zip(*tickets, strict=True) for word in text.lower().split()}
    rows["zyx"] = axes["login"]
    vectors.write_text("".join(f"{w} {' '.join(map(str, chance.normal(row, 0.1)))}\n" for w, row in rows.items()))
    command("train", "examples/tickets.csv", "--vectors", vectors, "-o", tmp_path / "theirs.model")
    answer = gramsift.train(*tickets, vectors=vectors).predict("zyx")
    assert answer.label == "login" and answer == gramsift.load(tmp_path / "theirs.model").predict("zyx")
    with pytest.raises(gramsift.Error, match="nowhere.vec"):
        gramsift.train(*tickets, vectors="nowhere.vec")


def test_pick(command, model, tickets, articles, tmp_path):
    texts = [None, *tickets[0]]
    with pytest.warns(gramsift.GramsiftWarning, match="found only 8"):
        rows = gramsift.pick(texts, 100, labelled=texts[1:41])
    assert sorted(rows) == list(range(41, 49))
    texts = [*tickets[0], *(article["text"] for article in articles)]
    pd.DataFrame({"text": texts}).to_csv(tmp_path / "all.csv", index=False)
    model.save(tmp_path / "a.model")
    command("pick", tmp_path / "all.csv", "-n", "3", "--model", tmp_path / "a.model", "-o", tmp_path / "todo.csv")
    with pytest.warns(gramsift.GramsiftWarning, match="give them with labelled"):
        rows = gramsift.pick(texts, 3, model=model)
    assert {texts[row] for row in rows} == set(pd.read_csv(tmp_path / "todo.csv")["text"])
    assert rows != gramsift.pick(texts, 3)


def test_warnings_point_at_the_caller(tickets):
    texts, labels = tickets
    with pytest.warns(gramsift.GramsiftWarning) as caught:
        gramsift.train([*texts, texts[0]], [*labels, "login"])
    assert any('row 0 is "billing" but row 48 is "login"' in str(warning.message) for warning in caught)
    assert {"duplicates", "conflicting_labels"} <= {warning.message.kind for warning in caught}
    assert {warning.filename for warning in caught} == {__file__}


@pytest.mark.parametrize(
    ("texts", "labels", "options", "message"),
    [
        (["a", "b"], ["x"], {}, "texts has 2 rows, and labels has 1"),
        (["a", None], ["x", "y"], {}, r"texts\[1\] is null"),
        (["a", "b"], ["x", np.nan], {}, r"labels\[1\] is null"),
        (["a", "b"], [1, "1"], {}, "give all one type"),
        (["a", "b"], ["x", "x"], {}, "at least two"),
        ([], [], {}, "no examples"),
        (["a", "b"], ["x", "y"], {"weights": [1, -1]}, r"weights\[1\] is -1"),
        (["a", "b"], ["x", "y"], {"weights": [1, None]}, r"weights\[1\] is None"),
        (["a", "b"], ["x", "y"], {"thresholds": {"z": 0.5}}, '^thresholds names "z"'),
        (["a", "b"], ["x", "y"], {"max_size": "big"}, "max_size must be a size"),
        (["a", "b"], ["x", "y"], {"cost": "high"}, "cost must be a number"),
        (["a", "b"], ["x", "y"], {"min_df": -1}, "min_df must be"),
        (["a", "b"], ["x", "y"], {"max_labels": 1}, "max_labels"),
        (["a", "b"], ["x", "y"], {"stem": len}, "stem cannot be"),
        (["a", "b"], ["x", "y"], {"class_weights": "balanced"}, "did you mean class_weight"),
        (["a", "b"], ["x", "y"], {"validaton": 1}, "did you mean validation"),
        (["a", "b"], ["x", "y"], {"predictions": True}, "as its held_out"),
        (["a", "b"], ["x", {"y": 1}], {}, r"labels\[1\] is {'y': 1}"),
        (["a", "b"], ["x", "y"], {"output": "x.model"}, 'no option "output"'),
    ],
)
def test_training_errors_name_pythons_arguments(texts, labels, options, message):
    with pytest.raises(gramsift.Error, match=message) as caught:
        gramsift.train(texts, labels, **options)
    assert isinstance(caught.value, ValueError) and "--" not in str(caught.value)


def test_bad_files(model, tmp_path):
    path = tmp_path / "a.model"
    model.save(path)
    for contents, message in (path.read_bytes()[:-9], "truncated"), (b"text,label\n" * 9, "not a gramsift"), (b"", ""):
        path.write_bytes(contents)
        with pytest.raises(gramsift.ModelFileError, match=f"a.model: .*{message}"):
            gramsift.load(path)
    with pytest.raises(FileNotFoundError, match="nowhere.b.model"):
        model.save(tmp_path / "nowhere/b.model")
    with pytest.raises(IsADirectoryError):
        model.save(tmp_path)
    assert list(tmp_path.iterdir()) == [path]


def test_paths_follow_the_current_folder(tmp_path, monkeypatch):
    gramsift.detect("The child runs already")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text("green\n")
    assert gramsift.fit_vectorizer(["green tea"], stop_words="words.txt").terms() == ["tea"]
    assert gramsift.fit_vectorizer(["green tea", None], stop_words=["tea"]).terms() == ["green"]


def test_vectorizer_files_are_the_commands(command, articles, tmp_path):
    texts = [article["text"] for article in articles]
    ours, theirs, matrix = tmp_path / "ours.model", tmp_path / "theirs.model", tmp_path / "rows.npz"
    command("vectorize", "examples/articles.jsonl", "--stem=en", "--save-model", theirs, "-o", matrix)
    gramsift.fit_vectorizer(texts, stem="en").save(ours)
    assert ours.read_bytes() == theirs.read_bytes()
    rows = gramsift.load(theirs).transform([*texts, None])
    assert abs(rows[:-1] - load_npz(matrix)).max() == 0 and rows[-1].nnz == 0


@pytest.mark.parametrize("phrases", [False, True])
def test_keywords_are_the_commands(command, articles, phrases):
    frame = pd.DataFrame(articles)
    run = ["keywords", "examples/articles.jsonl", "--format=jsonl", "--top=3", f"--phrases={phrases}"]
    found = gramsift.keywords([*frame["text"], None], top=3, phrases=phrases)
    assert [row.to_arrow().to_pylist() for row in found] == [line["keywords"] for line in command(*run)] + [[]]
    groups = gramsift.keywords(frame["text"], by=frame["label"], top=3, phrases=phrases).to_arrow().to_pylist()
    assert groups == [{"group": line["id"], **k} for line in command(*run, "--by=label") for k in line["keywords"]]


def test_search(command, articles, tmp_path):
    frame, ours, theirs = pd.DataFrame(articles), tmp_path / "ours.index", tmp_path / "theirs.index"
    gramsift.index(frame[["text"]], ids=frame["id"], columns=frame[["label"]], stem="en").save(ours)
    command("index", "examples/articles.jsonl", "--column=label", "--stem=en", "-o", theirs)
    assert ours.read_bytes() == theirs.read_bytes()
    index = gramsift.load(theirs)
    (best,) = index.search("solar panel", top=1)
    assert (best.row, best.id, best.text, best.columns) == (0, "solar", frame["text"][0], {"label": "energy"})
    assert set(index.search("the", where={"label": "food"}).id) <= set(frame["id"][frame["label"] == "food"])
    table = index.search(["dough", None, "turbines"], top=1).to_pandas()
    assert table[["query", "id"]].values.tolist() == [[0, "bread"], [2, "wind"]]
    with pytest.raises(gramsift.DataError, match=r"queries\[1\].*nowhere"):
        index.search(["solar", "nowhere"], like=True)
    assert gramsift.index(["red tea", "sky", "tea"], ids=[7, 8, 9]).search(7, like=True).id == ["9"]
    with pytest.raises(gramsift.DataError, match=r"ids\[0\] and ids\[1\] are both 7"):
        gramsift.index(["a", "b"], ids=[7, 7])
    assert gramsift.search([None, "red tea", "green teas"], "teas green", stem="en", top=1).row == [2]
