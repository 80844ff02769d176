"""Time the expert recipe on JSON Lines files.

usage: sklearn_classify.py train MODEL TRAIN TEST | predict MODEL TEST
                           | calibrated TRAIN TEST | ridge TRAIN TEST
"""

import json
import pickle
import resource
import sys
import time
from typing import Any

from sklearn.calibration import CalibratedClassifierCV
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import RidgeCV
from sklearn.metrics import accuracy_score, f1_score, root_mean_squared_error
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

QUERIES = 100


def read(path: str) -> tuple[list[str], Any]:
    with open(path, "rb") as file:
        records = [json.loads(line) for line in file]
    return [r["text"] for r in records], [r["label"] for r in records]


def on_features(classifier: Any) -> Any:
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    chars = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    return make_pipeline(make_union(words, chars), classifier)


def print_calibrated(train_path: str, test_path: str) -> None:
    """Answer each text of a task whose labels are "no" and "yes"."""
    model = on_features(CalibratedClassifierCV(LinearSVC(C=1), ensemble=False))
    model.fit(*read(train_path))
    for _, yes in model.predict_proba(read(test_path)[0]):
        label = "yes" if yes > 0.5 else "no"
        print(json.dumps({"label": label, "probability_yes": yes}))


def ridge(train_path: str, test_path: str) -> dict[str, float]:
    (texts, values), (test_texts, truths) = read(train_path), read(test_path)
    model, start = (
        on_features(RidgeCV(alphas=[0.1, 0.3, 1, 3, 10, 30])),
        time.process_time(),
    )
    model.fit(texts, values)
    seconds = time.process_time() - start
    rmse = root_mean_squared_error(truths, model.predict(test_texts))
    return {"train_cpu_seconds": seconds, "rmse": rmse}


def train(model_path: str, train_path: str, test_path: str) -> dict[str, float]:
    (texts, labels), (test_texts, test_labels) = read(train_path), read(test_path)
    classifier = LinearSVC(C=1)
    if isinstance(labels[0], list):
        binarizer = MultiLabelBinarizer().fit(labels)
        labels = binarizer.transform(labels)
        test_labels = binarizer.transform(test_labels)
        classifier = OneVsRestClassifier(classifier)
    model = on_features(classifier)

    start, start_cpu = time.perf_counter(), time.process_time()
    model.fit(texts, labels)
    report = {
        "train_seconds": time.perf_counter() - start,
        "train_cpu_seconds": time.process_time() - start_cpu,
        "train_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6,
    }
    with open(model_path, "wb") as file:
        pickle.dump(model, file)
        report["bytes"] = file.tell()
    predicted = model.predict(test_texts)
    report["accuracy"] = accuracy_score(test_labels, predicted)
    report["macro_f1"] = f1_score(test_labels, predicted, average="macro")
    return report


def predict(model_path: str, test_path: str) -> dict[str, float]:
    texts, _ = read(test_path)
    with open(model_path, "rb") as file:
        model = pickle.load(file)
    start = time.process_time()
    for text in texts[:QUERIES]:
        model.predict([text])
    middle = time.process_time()
    model.predict(texts)
    return {
        "query_seconds": (middle - start) / QUERIES,
        "batch_seconds": (time.process_time() - middle) / len(texts),
    }


if __name__ == "__main__":
    if sys.argv[1] == "calibrated":
        print_calibrated(*sys.argv[2:])
    else:
        steps: dict[str, Any] = {"train": train, "predict": predict, "ridge": ridge}
        json.dump(steps[sys.argv[1]](*sys.argv[2:]), sys.stdout)
