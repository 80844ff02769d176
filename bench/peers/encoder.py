"""A small sentence encoder, all-MiniLM-L6-v2 with 8-bit weights, for the suite few.

usage: encoder.py TASK...    the accuracy of logistic regression on each folder's train.jsonl and test.jsonl
"""

import json
import pathlib
import sys

import numpy as np
import onnxruntime
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from tokenizers import Tokenizer

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
TOKENS_OF_TEXT = 256  # the model's own limit
TOKENS_OF_BATCH = 1024
COST = 100

Vectors = NDArray[np.float32]
Tokens = tuple[int, ...]


class Encoder:
    def __init__(self) -> None:
        self.tokenizer = Tokenizer.from_file(
            hf_hub_download(REPOSITORY, "tokenizer.json")
        )
        self.tokenizer.no_padding()
        self.tokenizer.enable_truncation(TOKENS_OF_TEXT)
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        self.session = onnxruntime.InferenceSession(
            hf_hub_download(REPOSITORY, "onnx/model_quantized.onnx"), options
        )
        self.known: dict[Tokens, Vectors] = {}

    def tokenize(self, texts: list[str]) -> list[Tokens]:
        return [tuple(self.tokenizer.encode(text).ids) for text in texts]

    def encode(self, texts: list[Tokens]) -> Vectors:
        """Returns the mean of each text's states, at length 1. Texts of one length share a batch."""
        by_length: dict[int, list[Tokens]] = {}
        for tokens in sorted({tokens for tokens in texts if tokens not in self.known}):
            by_length.setdefault(len(tokens), []).append(tokens)
        for length, alike in by_length.items():
            step = TOKENS_OF_BATCH // length
            for start in range(0, len(alike), step):
                batch = alike[start : start + step]
                ids = np.array(batch, dtype=np.int64)
                inputs = {
                    "input_ids": ids,
                    "attention_mask": np.ones_like(ids),
                    "token_type_ids": np.zeros_like(ids),
                }
                means = self.session.run(None, inputs)[0].mean(axis=1)
                means /= np.linalg.norm(means, axis=1, keepdims=True)
                self.known.update(zip(batch, means, strict=True))
        return np.array([self.known[tokens] for tokens in texts])

    def read(self, path: pathlib.Path) -> tuple[Vectors, list[str]]:
        rows = [json.loads(line) for line in path.read_bytes().splitlines()]
        texts, labels = [row["text"] for row in rows], [row["label"] for row in rows]
        return self.encode(self.tokenize(texts)), labels


def main() -> None:
    encoder = Encoder()
    for task in map(pathlib.Path, sys.argv[1:]):
        model = LogisticRegression(C=COST, max_iter=1000).fit(
            *encoder.read(task / "train.jsonl")
        )
        print(model.score(*encoder.read(task / "test.jsonl")), flush=True)


if __name__ == "__main__":
    main()
