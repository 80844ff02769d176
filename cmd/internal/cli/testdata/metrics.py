"""Print scikit-learn's scores for the answers on standard input."""

import json
import sys

import numpy as np
from sklearn import metrics
from sklearn.preprocessing import MultiLabelBinarizer


def score(rows: list[dict[str, object]]) -> dict[str, object]:
    binarizer = MultiLabelBinarizer()
    want = binarizer.fit_transform([row["want"] for row in rows])
    labels = list(binarizer.classes_)
    got = np.array([np.isin(labels, np.array(row["got"] or [], str)) for row in rows])
    ranked = np.array([row["probabilities"] for row in rows])
    precision, recall, f1, support = metrics.precision_recall_fscore_support(
        want, got, zero_division=0
    )
    averages = metrics.average_precision_score(want, ranked, average=None)
    return {
        "accuracy": metrics.accuracy_score(want, got),
        "macro_f1": metrics.f1_score(want, got, average="macro"),
        "micro_f1": metrics.f1_score(want, got, average="micro"),
        "average_precision": metrics.average_precision_score(want, ranked),
        "labels": [
            {
                "label": label,
                "support": int(support[i]),
                "predicted": int(got[:, i].sum()),
                "precision": precision[i],
                "recall": recall[i],
                "f1": f1[i],
                "average_precision": averages[i],
            }
            for i, label in enumerate(labels)
        ],
    }


if __name__ == "__main__":
    json.dump([score(rows) for rows in json.load(sys.stdin)], sys.stdout)
