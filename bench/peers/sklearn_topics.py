"""Topics by scikit-learn: TF-IDF, 100 dimensions of LSA at length 1, and KMeans from three starts.

usage: sklearn_topics.py FILE.jsonl N    prints each text's topic, as a line of JSON
"""

import json
import pathlib
import sys

from sklearn.cluster import KMeans
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import Normalizer


def main() -> None:
    lines = pathlib.Path(sys.argv[1]).read_bytes().splitlines()
    pipeline = make_pipeline(
        TfidfVectorizer(min_df=2, max_df=0.5, sublinear_tf=True, stop_words="english"),
        TruncatedSVD(100, random_state=0),
        Normalizer(),
        KMeans(int(sys.argv[2]), n_init=3, random_state=0),
    )
    for topic in pipeline.fit_predict([json.loads(line)["text"] for line in lines]):
        print(json.dumps({"topic": int(topic)}))


if __name__ == "__main__":
    main()
