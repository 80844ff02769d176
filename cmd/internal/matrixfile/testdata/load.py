"""Open the matrix files of a folder with the libraries that users have, and print them dense."""

import json
import sys
from pathlib import Path

import pandas as pd
from scipy.io import mmread
from scipy.sparse import load_npz
from sklearn.datasets import load_svmlight_file


def main() -> None:
    folder = Path(sys.argv[1])
    npz = load_npz(folder / "matrix.npz")
    svm, _ = load_svmlight_file(
        folder / "matrix.svm",
        n_features=npz.shape[1],
        zero_based=False,
        multilabel=True,
    )
    matrices = {
        "npz": npz.toarray(),
        "mtx": mmread(folder / "matrix.mtx", spmatrix=False).toarray(),
        "svm": svm.toarray(),
        "csv": pd.read_csv(folder / "matrix.csv", float_precision="round_trip").values,
    }
    json.dump({name: m.tolist() for name, m in matrices.items()}, sys.stdout)


if __name__ == "__main__":
    main()
