"""Write files as pyarrow does, or check the ones that we wrote from them."""

import datetime as dt
import decimal
import json
import sys
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

ROWS = 700
DAY = dt.datetime.fromisoformat("2024-02-29T13:05:06")
CODECS = ["snappy", "zstd", "gzip", "none"]


def cycle(values, kind=None):
    return pa.array([values[i % len(values)] for i in range(ROWS)], kind)


def table():
    return pa.table(
        {
            "text": [None if i % 7 == 3 else f'é "{i}"\n😀' for i in range(ROWS)],
            "label": cycle(["b", "a", None]).dictionary_encode(),
            "tags": cycle([["x", "y"], [], None, [None, "z"], ["w"]]),
            "grid": cycle([[[1, 2], [], None, [3]], [[4]], None]),
            "meta": cycle(
                [{"n": 1, "to": [{"who": "p"}, None]}, None, {"n": None, "to": []}]
            ),
            "map": cycle(
                [[("k", 1), ("l", None)], [], None], pa.map_(pa.string(), pa.int8())
            ),
            "id": pa.array([2**64 - 1 - i for i in range(ROWS)], pa.uint64()),
            "score": cycle([0.1, None, -2.5e30]),
            "ok": cycle([True, False, None]),
            "when": cycle([DAY, None], pa.timestamp("us")),
            "day": cycle([DAY.date()]),
            "price": cycle([decimal.Decimal("-0.05"), decimal.Decimal("12.50")]),
            "nothing": pa.nulls(ROWS),
        }
    )


def write():
    for codec in CODECS:
        version = "2.0" if codec == "zstd" else "1.0"
        pq.write_table(
            table(),
            f"{codec}.parquet",
            compression=codec,
            row_group_size=300,
            data_page_version=version,
            data_page_size=512,
            write_batch_size=50,
            use_deprecated_int96_timestamps=codec == "gzip",
        )
    pq.write_table(table().slice(0, 0), "empty.parquet")


def plain(value):
    return float(value) if isinstance(value, decimal.Decimal) else value.isoformat()


def check():
    want = table().to_pylist(maps_as_pydicts="strict")
    for row in want:
        row["size"] = len((row["text"] or "").encode())
    for codec in CODECS:
        lines = Path(f"{codec}.out.jsonl").read_text(encoding="utf-8").splitlines()
        assert [json.loads(line) for line in lines] == json.loads(
            json.dumps(want, default=plain)
        )
        ours = pq.read_table(f"{codec}.out.parquet")
        assert ours.column_names == list(want[0])
        assert ours.to_pylist(maps_as_pydicts="strict") == want
        assert pd.read_parquet(f"{codec}.out.parquet")["size"].tolist() == [
            r["size"] for r in want
        ]
    assert pd.read_parquet("empty.out.parquet").columns.tolist() == list(want[0])

    typed = pq.read_table("typed.parquet")
    types = [
        str(typed.schema.field(name).type) for name in ["text", "score", "ok", "size"]
    ]
    assert types == ["string", "double", "bool", "int64"], types
    assert typed["id"][0].as_py() == str(2**64 - 1)
    assert pd.read_csv("none.out.csv")["text"].fillna("").tolist() == [
        row["text"] or "" for row in want
    ]


{"write": write, "check": check}[sys.argv[1]]()
