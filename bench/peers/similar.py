"""Run bm25s, string_grouper, rensa or YAKE, and print JSON.

The first argument names a function below, and the rest are its arguments.
"""

import json
import sys
import time
from pathlib import Path


def lines(path: str) -> list[str]:
    return Path(path).read_text(encoding="utf-8").splitlines()


def texts(path: str) -> list[str]:
    return [json.loads(line) for line in lines(path)]


def time_bm25s(documents: str, queries: str, stop_words: str = "") -> dict[str, float]:
    import bm25s

    corpus, asked, stop = lines(documents), lines(queries), stop_words or None
    start, start_cpu = time.perf_counter(), time.process_time()
    index = bm25s.BM25(k1=1.2)
    tokens = bm25s.tokenize(corpus, stopwords=stop, show_progress=False)
    index.index(tokens, show_progress=False)
    built, built_cpu = time.perf_counter(), time.process_time()
    tokens = bm25s.tokenize(asked, stopwords=stop, show_progress=False)
    _, scores = index.retrieve(tokens, k=10, show_progress=False)
    return {
        "index_seconds": built - start,
        "index_cpu_seconds": built_cpu - start_cpu,
        "query_seconds": time.perf_counter() - built,
        "query_cpu_seconds": time.process_time() - built_cpu,
        "hits": int((scores > 0).sum()),
    }


def search(k1: str, documents: str, queries: str) -> list[list[int]]:
    import bm25s
    import Stemmer

    options = {"stemmer": Stemmer.Stemmer("english"), "show_progress": False}
    index = bm25s.BM25(k1=float(k1))
    index.index(bm25s.tokenize(texts(documents), **options), show_progress=False)
    asked = bm25s.tokenize(texts(queries), **options)
    return index.retrieve(asked, k=10, show_progress=False)[0].tolist()


def match(left: str, right: str) -> list[int]:
    import pandas as pd
    from string_grouper import match_strings

    lefts, rights = pd.Series(texts(left)), pd.Series(texts(right))
    pairs = match_strings(lefts, rights, min_similarity=0.01, number_of_processes=1)
    best = pairs.loc[pairs.groupby("left_index")["similarity"].idxmax()]
    found = dict(zip(best["left_index"], best["right_index"], strict=True))
    return [int(found.get(i, -1)) for i in range(len(lefts))]


def dedupe(names: str) -> list[int]:
    import pandas as pd
    from string_grouper import group_similar_strings

    groups = group_similar_strings(pd.Series(texts(names)), number_of_processes=1)
    return groups["group_rep_index"].tolist()


def drop_copies(threshold: str, pages: str) -> None:
    """Print the pages that are no copies, by 128 hashes of their runs of five words."""
    from rensa import RMinHash, RMinHashDeduplicator

    seen = RMinHashDeduplicator(float(threshold), 128, use_lsh=True)
    with Path(pages).open("rb") as file:
        for number, line in enumerate(file):
            words = json.loads(line)["text"].lower().split()
            signature = RMinHash(128, 42)
            signature.update(
                list(map(" ".join, zip(*(words[i:] for i in range(5)), strict=False)))
            )
            if seen.add(str(number), signature):
                sys.stdout.buffer.write(line)


def phrases(documents: str) -> list[list[str]]:
    import yake

    finder = yake.KeywordExtractor(lan="en", top=10)
    return [[p for p, _ in finder.extract_keywords(t)] for t in texts(documents)]


def main() -> None:
    tasks = {
        f.__name__: f for f in (time_bm25s, search, match, dedupe, drop_copies, phrases)
    }
    answer = tasks[sys.argv[1]](*sys.argv[2:])
    if answer is not None:
        json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main()
