"""Time the expert recipe on two JSON Lines files, for training and for testing."""

import json
import pickle
import resource
import sys
import time
from typing import Any

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import accuracy_score, f1_score
from sklearn.multiclass import OneVsRestClassifier
from sklearn.pipeline import make_pipeline, make_union
from sklearn.preprocessing import MultiLabelBinarizer
from sklearn.svm import LinearSVC

QUERIES = 100


class ByteCounter:
    size = 0

    def write(self, data: bytes) -> None:
        self.size += memoryview(data).nbytes


def read(path: str) -> tuple[list[str], Any]:
    with open(path, "rb") as file:
        records = [json.loads(line) for line in file]
    return [r["text"] for r in records], [r["label"] for r in records]


def main() -> None:
    (texts, labels), (test_texts, test_labels) = read(sys.argv[1]), read(sys.argv[2])
    classifier = LinearSVC(C=1)
    if isinstance(labels[0], list):
        binarizer = MultiLabelBinarizer().fit(labels)
        labels = binarizer.transform(labels)
        test_labels = binarizer.transform(test_labels)
        classifier = OneVsRestClassifier(classifier)
    words = TfidfVectorizer(ngram_range=(1, 2), sublinear_tf=True)
    chars = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    model = make_pipeline(make_union(words, chars), classifier)

    start, start_cpu = time.perf_counter(), time.process_time()
    model.fit(texts, labels)
    report = {
        "train_seconds": time.perf_counter() - start,
        "train_cpu_seconds": time.process_time() - start_cpu,
        "train_mb": resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * 1024 / 1e6,
    }
    start_cpu = time.process_time()
    predicted = model.predict(test_texts)
    report["batch_seconds"] = (time.process_time() - start_cpu) / len(test_texts)
    start_cpu = time.process_time()
    for text in test_texts[:QUERIES]:
        model.predict([text])
    report["query_seconds"] = (time.process_time() - start_cpu) / QUERIES

    file = ByteCounter()
    pickle.dump(model, file)
    report["bytes"] = file.size
    report["accuracy"] = accuracy_score(test_labels, predicted)
    report["macro_f1"] = f1_score(test_labels, predicted, average="macro")
    json.dump(report, sys.stdout)


if __name__ == "__main__":
    main()
