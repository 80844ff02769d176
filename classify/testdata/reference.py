"""Print what scikit-learn makes of the texts and answers on standard input."""

import json
import sys

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import accuracy_score, f1_score, precision_recall_fscore_support
from sklearn.naive_bayes import ComplementNB, MultinomialNB
from sklearn.svm import LinearSVC
from sklearn.utils.class_weight import compute_sample_weight


def main() -> None:
    question = json.load(sys.stdin)
    vectorizer = TfidfVectorizer()
    train, labels = vectorizer.fit_transform(question["texts"]), question["labels"]
    test = vectorizer.transform(question["test_texts"])
    balanced = compute_sample_weight("balanced", labels)

    bayes = {
        "nb": MultinomialNB().fit(train, labels),
        "complement": ComplementNB(alpha=0.3).fit(train, labels),
        "balanced nb": MultinomialNB().fit(train, labels, balanced),
    }
    svms = {
        "svm": LinearSVC(dual=False, tol=1e-6).fit(train, labels),
        "balanced svm": LinearSVC(dual=False, tol=1e-6).fit(train, labels, balanced),
    }
    scores = {k: m.predict_joint_log_proba(test).tolist() for k, m in bayes.items()}
    scores |= {k: m.decision_function(test).tolist() for k, m in svms.items()}

    want, got = question["test_labels"], bayes["nb"].predict(test)
    by_label = precision_recall_fscore_support(want, got, zero_division=0)
    answer = {
        "Scores": scores,
        "LogProbabilities": {
            k: m.predict_log_proba(test).tolist() for k, m in bayes.items()
        },
        "Accuracy": accuracy_score(want, got),
        "MacroF1": f1_score(want, got, average="macro"),
        "Precision": by_label[0].tolist(),
        "Recall": by_label[1].tolist(),
    }
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main()
