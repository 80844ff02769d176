"""Time tantivy on the lines of two files, documents and queries, and print JSON.

A document's first three words are its title. A third argument adds fuzzy terms.
"""

import json
import re
import sys
import time
from pathlib import Path

import tantivy

TITLE_WORDS = 3
BOOSTS = {"title": 3.0}


def lines(path: str) -> list[str]:
    return Path(path).read_text(encoding="utf-8").splitlines()


def build(texts: list[str]) -> tantivy.Index:
    """Keep the texts and the frequencies, as gramsift does, and no positions."""
    schema = tantivy.SchemaBuilder()
    for field in ("title", "body"):
        schema.add_text_field(
            field, stored=True, tokenizer_name="en_stem", index_option="freq"
        )
    index = tantivy.Index(schema.build())
    writer = index.writer(heap_size=1_000_000_000, num_threads=1)
    for text in texts:
        *title, body = text.split(" ", TITLE_WORDS)
        document = tantivy.Document()
        document.add_text("title", " ".join(title))
        document.add_text("body", body)
        writer.add_document(document)
    writer.commit()
    writer.wait_merging_threads()
    index.reload()
    return index


def parse(index: tantivy.Index, text: str, fuzzy: bool) -> tantivy.Query:
    """Fuzzy terms have a constant score, so they are added to the words' BM25."""
    words, fields = " ".join(re.findall(r"[^\W_]+", text.lower())), ["title", "body"]
    exact = index.parse_query(words, fields, BOOSTS)
    if not fuzzy:
        return exact
    one_slip = (False, 1, True)
    near = index.parse_query(words, fields, BOOSTS, dict.fromkeys(fields, one_slip))
    return tantivy.Query.boolean_query(
        [(tantivy.Occur.Should, exact), (tantivy.Occur.Should, near)]
    )


def main() -> None:
    texts, queries, fuzzy = lines(sys.argv[1]), lines(sys.argv[2]), len(sys.argv) > 3
    start, start_cpu, start_feeding = (
        time.perf_counter(),
        time.process_time(),
        time.thread_time(),
    )
    index = build(texts)
    built, built_cpu, feeding = (
        time.perf_counter(),
        time.process_time(),
        time.thread_time() - start_feeding,
    )
    searcher, hits = index.searcher(), 0
    for query in queries:
        found = searcher.search(parse(index, query, fuzzy), 10, count=False).hits
        hits += len([searcher.doc(address) for _, address in found])
    report = {
        "index_seconds": built - start,
        "index_cpu_seconds": built_cpu
        - start_cpu
        - feeding,  # Python's share is not tantivy's.
        "query_seconds": time.perf_counter() - built,
        "query_cpu_seconds": time.process_time() - built_cpu,
        "hits": hits,
    }
    json.dump(report, sys.stdout)


if __name__ == "__main__":
    main()
