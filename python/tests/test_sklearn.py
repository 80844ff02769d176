import io
import json
import pickle

import numpy as np
import pandas as pd
import pytest
import sklearn
import zstandard
from sklearn.base import clone
from sklearn.compose import ColumnTransformer
from sklearn.exceptions import NotFittedError
from sklearn.feature_extraction import text
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import estimator_checks_generator
from sklearn.utils.validation import validate_data

import gramsift
from gramsift.sklearn import TextClassifier, TextRegressor, TfidfVectorizer

NEW = ["I was charged twice", "The courier never came", "I forgot my password"]
ODD = [
    "",
    "Ça coûte 3,50 € — İstanbul, STRASSE und Straße; ΟΔΥΣΣΕΥΣ ﬁne",
    "don't 'quote' a well-known -dash- snake_case x2 C++ \0 nul\n\tTabs  twice",
    "東京は晴れ。 हिन्दी भाषा 😀😀 مَرْحَبًا",
]


def assert_same(options, documents, others):
    ours, theirs = TfidfVectorizer(**options), text.TfidfVectorizer(**options)
    tolerance = 1e-6 if options.get("dtype") == np.float32 else 1e-9
    for run in (lambda v: v.fit_transform(iter(documents))), (lambda v: v.transform(others)):
        got, want = run(ours), run(theirs)
        assert (type(got), got.shape, got.dtype, got.indices.dtype) == (
            type(want),
            want.shape,
            want.dtype,
            want.indices.dtype,
        )
        assert abs(got - want).max() <= tolerance
    assert ours.vocabulary_ == theirs.vocabulary_
    np.testing.assert_array_equal(ours.get_feature_names_out(), theirs.get_feature_names_out(), strict=True)
    assert hasattr(ours, "idf_") == hasattr(theirs, "idf_")
    if ours.use_idf:
        np.testing.assert_allclose(ours.idf_, theirs.idf_, rtol=0, atol=tolerance, strict=True)


@pytest.mark.filterwarnings("ignore:Your stop_words may be inconsistent")
@pytest.mark.parametrize(
    "options",
    [
        {},
        {"stop_words": "english"},
        {"stop_words": "english", "ngram_range": (1, 3), "sublinear_tf": True},
        {"stop_words": ["My", "don't", "the", "two words", ""], "ngram_range": (2, 2)},
        {"analyzer": "char", "ngram_range": (1, 18), "min_df": 2},
        {"analyzer": "char_wb", "ngram_range": (2, 5), "strip_accents": "unicode"},
        {"lowercase": False, "strip_accents": "ascii", "norm": "l1"},
        {"min_df": 0.05, "max_df": 0.3},
        {"min_df": np.int64(1), "max_df": 1},
        {"max_features": 30},
        {"max_features": 70, "binary": True, "sublinear_tf": True, "max_df": 9},
        {"max_features": 50, "dtype": np.float32},
        {"max_features": 10**6},
        {"use_idf": False, "norm": None},
        {"smooth_idf": False},
        {"vocabulary": ["twice", "my", "absent"], "min_df": 5, "max_features": 1},
        {"vocabulary": {"my order": 1, "password": 0}, "ngram_range": (1, 2)},
        {"token_pattern": r"(?u)\b\w+\b"},
        {"token_pattern": r"\b[\w'-]+\b"},
        {"token_pattern": r"\b\S+\b"},
        {"token_pattern": r"\b[a-z]{3,}\b|\d+"},
        {"token_pattern": r"[^\s]+", "stop_words": ["two words", "my"]},
        {"token_pattern": r"(\w+)ed"},
        {"token_pattern": r"(?u)\b[^\d\W]{2,}\b"},
        {"token_pattern": r"[\u4e00-\u9fa5]|\U0001F600+|[]\w]+"},
        {"token_pattern": r"(?i)[a-z]+", "lowercase": False},
        {"token_pattern": r"\w+|[{,(?=]|\(?!"},
    ],
    ids=str,
)
def test_vectorizer_is_scikit_learns(tickets, options):
    assert_same(options, tickets[0] + ODD, NEW + ODD)


@pytest.mark.parametrize("options", [{"stop_words": "english"}, {"max_features": 3000, "min_df": 2}], ids=str)
def test_vectorizer_on_newsgroups(shared, options):
    with zstandard.open(shared / "classify/20ng/train.jsonl.zst", "rt", encoding="utf-8") as lines:
        documents = [json.loads(line)["text"] for line, _ in zip(lines, range(1500), strict=False)]
    assert_same(options, documents[:1200], documents[1200:])


def test_vectorizer_reads_bytes_and_files(tmp_path):
    (tmp_path / "a.txt").write_bytes(b"caf\xe9 noir")
    assert_same({"encoding": "latin-1"}, [b"caf\xe9 noir", "noir"], [b"caf\xe9"])
    assert_same({"input": "filename", "decode_error": "ignore"}, [str(tmp_path / "a.txt")], [tmp_path / "a.txt"])
    assert TfidfVectorizer(input="file").fit([io.StringIO("green tea")]).vocabulary_ == {"green": 0, "tea": 1}


@pytest.mark.skipif("sparse_interface" not in sklearn.get_config(), reason="needs a newer scikit-learn")
def test_vectorizer_gives_the_sparse_type_that_is_set():
    with sklearn.config_context(sparse_interface="sparray"):
        assert_same({}, NEW, NEW)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"tokenizer": str.split}, "tokenizer is a Python callable"),
        ({"analyzer": str.split}, "analyzer is a Python callable"),
        ({"preprocessor": str.lower}, "preprocessor is a Python callable"),
        ({"strip_accents": str.lower}, "strip_accents is a Python callable"),
        ({"token_pattern": r"(?<=#)\w+"}, "token_pattern cannot look"),
        ({"token_pattern": r"(\w)\1"}, "token_pattern cannot look"),
        ({"token_pattern": r"\w{,3}x"}, "token_pattern needs both bounds"),
        ({"token_pattern": r"(\w)(\w)"}, "capturing group"),
        ({"token_pattern": r"\w+\Z"}, "^token_pattern: "),
        ({"token_pattern": r"\w*"}, "token_pattern"),
        ({"token_pattern": None}, "token_pattern"),
        ({"ngram_range": (0, 1)}, "ngram_range"),
        ({"norm": "l3"}, "'norm' parameter"),
        ({"min_df": 3, "max_df": 2}, "min_df is above max_df"),
        ({"min_df": 9}, "min_df 9 removed"),
    ],
)
def test_vectorizer_refuses(options, message):
    with pytest.raises(ValueError, match=message):
        TfidfVectorizer(**options).fit(NEW)


def test_vectorizer_refuses_a_subclass_with_code():
    class Stemming(TfidfVectorizer):
        def build_analyzer(self):
            return str.split

    with pytest.raises(gramsift.OptionError, match="build_analyzer is overridden"):
        Stemming().fit(NEW)


def test_vectorizer_forgets_an_earlier_fit():
    vectorizer = TfidfVectorizer()
    assert not hasattr(vectorizer, "vocabulary_") and not hasattr(vectorizer, "idf_")
    assert len(vectorizer.fit(NEW).vocabulary_) == len(vectorizer.idf_) == 10
    rows = vectorizer.fit_transform(["green tea"])
    assert vectorizer.vocabulary_ == {"green": 0, "tea": 1} and len(vectorizer.idf_) == 2
    assert vectorizer.inverse_transform(rows)[0].tolist() == ["green", "tea"]


CHANGES = {
    "analyzer": "char",
    "binary": True,
    "decode_error": "ignore",
    "dtype": np.float32,
    "encoding": "latin-1",
    "input": "content",
    "lowercase": False,
    "max_df": 1,
    "max_features": 2,
    "min_df": 2,
    "ngram_range": (2, 2),
    "norm": "l1",
    "preprocessor": str.upper,
    "smooth_idf": False,
    "stop_words": ["my"],
    "strip_accents": "ascii",
    "sublinear_tf": True,
    "token_pattern": r"\w",
    "tokenizer": list,
    "use_idf": False,
    "vocabulary": ["my"],
}


@pytest.mark.parametrize("name", TfidfVectorizer().get_params())
def test_a_change_after_fitting_does_as_in_scikit_learn_or_raises(name):
    documents = [*NEW, *ODD, "my my my order"]
    ours, theirs = TfidfVectorizer().fit(documents), text.TfidfVectorizer().fit(documents)
    before = theirs.transform(documents)
    want = theirs.set_params(**{name: CHANGES[name]}).transform(documents)
    ours.set_params(**{name: CHANGES[name]})
    if abs(want - before).max() > 1e-6:
        with pytest.raises(gramsift.OptionError, match=f"{name} has changed"):
            ours.transform(documents)
    else:
        assert abs(ours.transform(documents) - want).max() < 1e-6 and ours.transform(documents).dtype == want.dtype
        assert ours.idf_ == pytest.approx(theirs.idf_)


def test_a_fitted_vocabulary_cannot_change():
    fitted = TfidfVectorizer(vocabulary=["my", "twice"]).fit(NEW)
    for vectorizer in fitted, pickle.loads(pickle.dumps(fitted)):
        vectorizer.vocabulary_ = json.loads(json.dumps(vectorizer.vocabulary_))
        with pytest.raises(gramsift.OptionError, match="vocabulary_ cannot change"):
            vectorizer.vocabulary_ = {"twice": 0, "my": 1}
        with pytest.raises(gramsift.OptionError, match="vocabulary_ cannot change"):
            vectorizer.vocabulary_["courier"] = 2
    assert fitted.set_params(vocabulary=["courier"]).fit(NEW).vocabulary_ == {"courier": 0}


def test_several_columns_are_a_text(tickets):
    frame = pd.DataFrame([text.split(" ", 1) for text in tickets[0]], columns=["subject", "body"]).assign(stars=1)
    rows = ColumnTransformer([("words", TfidfVectorizer(), ["subject", "body"])]).fit(frame).transform(frame)
    assert abs(rows - text.TfidfVectorizer().fit_transform(tickets[0])).max() < 1e-9
    pipeline = make_pipeline(ColumnTransformer([("text", "passthrough", ["subject", "body"])]), TextClassifier())
    want = TextClassifier().fit(*tickets).predict_proba(tickets[0])
    assert (pipeline.fit(frame, tickets[1]).predict_proba(frame) == want).all()


def test_groups_reach_the_classifier(tickets):
    groups = np.arange(48) % 7
    want = gramsift.train(*tickets, groups=groups).estimate
    assert TextClassifier().fit(*tickets, groups=groups).model_.estimate == want != gramsift.train(*tickets).estimate
    with sklearn.config_context(enable_metadata_routing=True):
        search = GridSearchCV(TextClassifier().set_fit_request(groups=True), {}, cv=GroupKFold(2))
        assert search.fit(*tickets, groups=groups).best_estimator_.model_.estimate == want


def test_a_table_of_marks_names_the_classes(tickets):
    y = pd.DataFrame({name: [label in (name, "login") for label in tickets[1]] for name in ("delivery", "billing")})
    classifier = TextClassifier().fit(tickets[0], y)
    assert classifier.classes_.tolist() == ["delivery", "billing"] == classifier.model_.labels[::-1]
    assert classifier.predict(NEW).tolist() == [[False, True], [True, False], [True, True]]


def test_two_spellings_are_one_class(tickets):
    y = [("caf\u00e9", "cafe\u0301")[row % 2] if label == "login" else label for row, label in enumerate(tickets[1])]
    assert TextClassifier().fit(tickets[0], y).classes_.tolist() == ["billing", "caf\u00e9", "delivery"]


@pytest.mark.parametrize("estimator", [TfidfVectorizer(), TextClassifier()], ids=repr)
def test_bad_input(estimator, tickets):
    apply = getattr(estimator, "transform", None) or estimator.predict
    with pytest.raises(NotFittedError):
        apply(NEW)
    estimator.fit(*tickets)
    for bad, message in ("one text", "one string"), (["a", np.nan], r"\[1\] is null"), (["a", None], r"\[1\] is null"):
        with pytest.raises(ValueError, match=message):
            apply(bad)


@pytest.mark.parametrize(
    "classes",
    [["b", "d", "l"], [10, 2, -1], [3.0, 1.0, 2.0], [True, False, False], np.array([7, 8, 9], np.uint8)],
    ids=str,
)
def test_classes_keep_their_type(tickets, classes):
    texts, labels = tickets
    y = np.array(classes)[np.unique(labels, return_inverse=True)[1]]
    classifier = TextClassifier().fit(pd.Series(texts), pd.Series(y))
    assert classifier.classes_.tolist() == sorted(set(y.tolist()))
    answers = classifier.predict(NEW)
    assert answers.tolist() == list(classes) and (answers.dtype == y.dtype or y.dtype.kind == "U")
    assert classifier.classes_[classifier.predict_proba(NEW).argmax(axis=1)].tolist() == list(classes)


def test_probabilities_are_the_models(tickets):
    classifier = TextClassifier().fit(*tickets)
    probabilities = classifier.predict_proba([*NEW, ""])
    assert probabilities[:3].max(axis=1) == pytest.approx(classifier.model_.predict(NEW).probability, abs=1e-4)
    assert probabilities.sum(axis=1) == pytest.approx(1) and probabilities.min() > 0
    assert probabilities[3] == pytest.approx([1 / 3] * 3)
    assert classifier.predict_proba([]).shape == (0, 3)


@pytest.mark.filterwarnings("ignore::gramsift.GramsiftWarning")
@pytest.mark.parametrize("algorithm", ["svm", "logistic", "nb"])
def test_sample_weight_settles_a_tie(algorithm):
    texts, y = ["same words", "same words", "red", "blue"], [0, 1, 0, 1]
    for weights, winner in ([9, 1, 1, 1], 0), ([1, 9, 1, 1], 1):
        assert TextClassifier(algorithm=algorithm).fit(texts, y, weights).predict(texts[:1]) == [winner]


def test_in_pipelines_and_searches(tickets):
    texts, y = tickets
    frame = pd.DataFrame({"text": texts, "length": [len(text) / 100 for text in texts]})

    def pipeline(vectorizer):
        return make_pipeline(
            ColumnTransformer([("words", vectorizer, "text")], remainder="passthrough"), LogisticRegression()
        )

    ours, theirs = pipeline(TfidfVectorizer()), pipeline(text.TfidfVectorizer())
    grid = {"columntransformer__words__ngram_range": [(1, 1), (1, 2)]}
    searches = [GridSearchCV(p, grid, cv=2, scoring="neg_log_loss").fit(frame, y) for p in (ours, theirs)]
    assert searches[0].cv_results_["mean_test_score"] == pytest.approx(searches[1].cv_results_["mean_test_score"])
    names = [search.best_estimator_[:-1].get_feature_names_out().tolist() for search in searches]
    assert names[0] == names[1]
    assert (pickle.loads(pickle.dumps(searches[0])).predict(frame) == searches[1].predict(frame)).all()

    classifier = make_pipeline(ColumnTransformer([("text", "passthrough", ["text"])]), TextClassifier())
    search = GridSearchCV(classifier, {"textclassifier__algorithm": ["svm", "nb"]}, cv=3, error_score="raise")
    assert search.fit(frame, y).predict(pd.DataFrame({"text": NEW})).tolist() == ["billing", "delivery", "login"]
    for estimator in ours, classifier:
        alone = cross_val_score(clone(estimator), frame, y, cv=3)
        assert cross_val_score(estimator, frame, y, cv=3, n_jobs=2).tolist() == alone.tolist() and alone.mean() > 0.6


class OnNumbers:
    """scikit-learn's checks skip an estimator of texts. This spells their rows of numbers as texts."""

    def _read(self, X):
        rows = validate_data(self, X, dtype=float, reset=not hasattr(self, "model_"))
        words = [[f"c{c}s{s}v{np.floor(x * s):.0f}" for c, x in enumerate(row) for s in (1, 2)] for row in rows]
        in_letters = str.maketrans("-0123456789", "mabdefghijk")  # With digits, they would be taken for hashes.
        return super()._read([" ".join(row).translate(in_letters) for row in words])

    def __sklearn_tags__(self):
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array, tags._skip_test = False, True, False
        return tags


class NumericClassifier(OnNumbers, TextClassifier):
    pass


class NumericRegressor(OnNumbers, TextRegressor):
    pass


class NumericVectorizer(OnNumbers, TfidfVectorizer):
    pass


# These are about tables of numbers, so they would check only the class above.
NOT_FOR_TEXT = ("array_api", "complex", "dtype_object", "empty_data", "1d", "n_features_in", "nan_inf", "sparse")
# A repeated text also changes the IDF and the folds, which a weight does not.
NOT_PROMISED = ("sample_weight_equivalence",)
CHECKS = [
    pytest.param(estimator, check, id=f"{estimator}-{check.func.__name__}")
    for subject in (NumericClassifier(), NumericRegressor(), NumericVectorizer())
    for estimator, check in estimator_checks_generator(subject)
    if not any(part in check.func.__name__ for part in NOT_FOR_TEXT + NOT_PROMISED)
]


@pytest.mark.filterwarnings("ignore::gramsift.GramsiftWarning")
@pytest.mark.parametrize(("estimator", "check"), CHECKS)
def test_estimator_checks(estimator, check):
    check(estimator)
