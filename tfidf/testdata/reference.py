"""Vectorize texts with scikit-learn, as the reference for the Go tests.

Standard input has one JSON request a line: {"texts": [...], "options": {...}}, where
texts may be left out to keep the last. Each reply is a line of JSON with the terms and
sizes, then the matrix's row ends and columns as int32 and its values as float64.
"""

import json
import sys

from sklearn.feature_extraction.text import HashingVectorizer, TfidfVectorizer


def main() -> None:
    texts: list[str] = []
    out = sys.stdout.buffer
    for line in sys.stdin.buffer:
        request = json.loads(line)
        texts = request.get("texts") or texts
        options = request["options"]
        if "ngram_range" in options:
            options["ngram_range"] = tuple(options["ngram_range"])
        terms: list[str] = []
        if "n_features" in options:
            matrix = HashingVectorizer(alternate_sign=False, **options).transform(texts)
        else:
            vectorizer = TfidfVectorizer(**options)
            matrix = vectorizer.fit_transform(texts)
            terms = vectorizer.get_feature_names_out().tolist()
        matrix.sort_indices()
        out.write(json.dumps({"terms": terms, "size": matrix.nnz}).encode() + b"\n")
        out.write(matrix.indptr.astype("<i4").tobytes())
        out.write(matrix.indices.astype("<i4").tobytes())
        out.write(matrix.data.astype("<f8").tobytes())
        out.flush()


if __name__ == "__main__":
    main()
