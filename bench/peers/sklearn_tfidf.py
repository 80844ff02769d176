"""Time TfidfVectorizer on the JSON Lines of standard input.

The first argument is its options, as JSON. A second names an .npz file to write.
"""

import json
import sys
import time

from scipy.sparse import save_npz
from sklearn.feature_extraction.text import TfidfVectorizer


def main() -> None:
    options = json.loads(sys.argv[1])
    options["ngram_range"] = tuple(options.get("ngram_range", (1, 1)))
    texts = [json.loads(line)["text"] for line in sys.stdin.buffer]
    start, start_cpu = time.perf_counter(), time.process_time()
    matrix = TfidfVectorizer(**options).fit_transform(texts)
    seconds, cpu_seconds = time.perf_counter() - start, time.process_time() - start_cpu
    if len(sys.argv) > 2:
        save_npz(sys.argv[2], matrix, compressed=False)
    json.dump(
        {"seconds": seconds, "cpu_seconds": cpu_seconds, "columns": matrix.shape[1]},
        sys.stdout,
    )


if __name__ == "__main__":
    main()
