"""Write files and folders as pandas and pyarrow do, or check that they read ours back alike."""

import datetime as dt
import json
import random
import sys
from decimal import Decimal
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

DAY = dt.datetime.fromisoformat("2024-02-29T13:05:06")
SPARK = b"org.apache.spark.sql.parquet.row.metadata"


def frame():
    sizes = pd.CategoricalDtype(["small", "medium", "unused", "large"], ordered=True)
    return pd.DataFrame(
        {
            "text": ["one", "three"],
            "reply_to": pd.array([1234567890123456789, None], "Int64"),
            "wait": pd.to_timedelta([3600, 2], "s"),
            "when": pd.to_datetime([DAY, None]).tz_localize("Asia/Tokyo"),
            "fit": pd.Series(["large", "small"], dtype=sizes).array,
            "month": pd.period_range("2024-01", periods=2, freq="M"),
            "half": pd.Series([1.5, float("inf")], dtype="float16").array,
        },
        index=pd.Index(["x", "y"], name="key"),
    )


# Each column differs between the parts in its own way.
PARTS = [
    {
        "text": ["one", "three"],
        "note": [None, None],
        "tags": [[], None],
        "user": [{"name": "a", "seen": [{"n": 1}, {"n": 2}]}, None],
        "count": pa.array([2**32 - 1, None], pa.uint32()),
        "score": pa.array([0.1, None], pa.float32()),
        "price": [Decimal("-1234567890123456.78"), None],
        "when": pa.array([DAY, None], pa.timestamp("ms", "Asia/Tokyo")),
        "wait": pa.array([1, None], pa.duration("s")),
        "stars": [1, 2],
    },
    {
        "wait": pa.array([1], pa.duration("us")),
        "text": ["seven"],
        "note": ["x"],
        "tags": [["a", None]],
        "user": [{"name": "b", "seen": [{"n": 3, "at": DAY}], "age": 4}],
        "count": [-(2**40)],
        "score": [0.1],
        "price": [Decimal("0.125")],
        "when": pa.array([DAY], pa.timestamp("us", "Asia/Tokyo")),
        "stars": [2.5],
        "later": pa.array([1], pa.int8()),
    },
]


def parts():
    strict = pa.table(PARTS[1])
    required = pa.schema([field.with_nullable(False) for field in strict.schema])
    return [pa.table(PARTS[0]), strict.cast(required)]


def write():
    frame().to_parquet("frame.parquet")
    pd.DataFrame({0: ["one"]}).to_parquet("numbered.parquet")
    Path("parts").mkdir()
    for number, part in enumerate(parts()):
        pq.write_table(part, f"parts/{number}.parquet")
    pq.write_metadata(part.schema, "parts/_common_metadata")
    rows = {
        "text": ["a", "b", "c"],
        "year": [2025, 2025, 2026],
        "to": ["x/y z", None, "01"],
    }
    pd.DataFrame(rows).to_parquet("hive", partition_cols=["year", "to"])

    chance = random.Random(1)
    texts = [chance.randbytes(size).hex() for size in [100_000] * 20 + [2_200_000]]
    pq.write_table(pa.table({"text": texts, "url": ["a" * 5000] * 21}), "long.parquet")


def check():
    ours = pd.read_parquet("frame.out.parquet")
    pd.testing.assert_frame_equal(ours, frame().assign(size=[3, 5]))
    assert pd.read_parquet("numbered.out.parquet").values.tolist() == [["one", 3]]

    want = pa.concat_tables(parts(), promote_options="permissive")
    ours = pq.read_table("parts.out.parquet").drop_columns("size")
    assert ours.to_pylist() == want.to_pylist()
    assert ours.schema.types == want.schema.types, ours.schema

    want = [
        {"text": "b", "year": 2025, "to": None, "size": 1},
        {"text": "a", "year": 2025, "to": "x/y z", "size": 1},
        {"text": "c", "year": 2026, "to": "01", "size": 1},
    ]
    assert pq.read_table("hive.out.parquet").to_pylist() == want
    assert pd.read_parquet("hive.out.parquet")["text"].tolist() == ["b", "a", "c"]

    ours = pq.read_table("long.out.parquet").drop_columns("size")
    assert ours.equals(pq.read_table("long.parquet"))
    sizes = [Path(name).stat().st_size for name in ["long.out.parquet", "long.parquet"]]
    assert sizes[0] < 1.02 * sizes[1], sizes

    fields = [
        json.loads(pq.read_metadata(name).metadata[SPARK])["fields"]
        for name in ["spark.out.parquet", Path(__file__).with_name("spark-lz4.parquet")]
    ]
    size = {"name": "size", "type": "long", "nullable": True, "metadata": {}}
    assert fields[0] == [*fields[1], size], fields


{"write": write, "check": check}[sys.argv[1]]()
