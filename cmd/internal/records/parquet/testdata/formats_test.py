"""Check what we made of the format's own test files against what pyarrow reads in them."""

import base64
import datetime as dt
import decimal
import json
import math
import struct
import sys
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq


def as_json(value, kind, is_text):
    """Return what the manual says that a value is in JSON."""
    if value is None:
        return None
    if pa.types.is_struct(kind):
        return {f.name: as_json(value[f.name], f.type, False) for f in kind}
    if pa.types.is_map(kind):
        return {str(k): as_json(v, kind.item_type, False) for k, v in value}
    if pa.types.is_list(kind):
        return [as_json(item, kind.value_type, is_text) for item in value]
    if isinstance(value, bytes):
        return (
            value.decode(errors="replace")
            if is_text
            else base64.b64encode(value).decode()
        )
    if isinstance(value, float) and not math.isfinite(value):
        return None
    return value


def assert_same(got, want, kind):
    if want is None or got is None:
        assert got is want, (got, want)
    elif isinstance(want, dict):
        assert list(got) == list(want), (got, want)
        for key in want:
            inner = kind.item_type if pa.types.is_map(kind) else kind.field(key).type
            assert_same(got[key], want[key], inner)
    elif isinstance(want, list):
        for pair in zip(got, want, strict=True):
            assert_same(*pair, kind.value_type)
    elif isinstance(want, dt.datetime):
        assert dt.datetime.fromisoformat(got) == want, (got, want)
    elif pa.types.is_float32(kind):
        assert struct.unpack("f", struct.pack("f", got)) == (want,), (got, want)
    elif isinstance(want, float):
        assert float(got) == want, (got, want)
    else:
        assert got == want, (got, want)


def check(source):
    try:
        want = pq.read_table(source, coerce_int96_timestamp_unit="us")
    except (OSError, pa.ArrowInvalid):
        return 0
    ours = pq.read_table(f"{source.name}.parquet", coerce_int96_timestamp_unit="us")
    assert ours.schema.remove(want.num_columns).equals(want.schema)
    for name in want.column_names:
        # NaN equals nothing, but is spelt like itself.
        assert ours[name].equals(want[name]) or repr(ours[name].to_pylist()) == repr(
            want[name].to_pylist()
        ), name

    lines = Path(f"{source.name}.jsonl").read_bytes().splitlines()
    rows = [json.loads(line, parse_float=decimal.Decimal) for line in lines]
    for number, field in enumerate(want.schema):
        for row, value in zip(rows, want[field.name], strict=True):
            try:
                wanted = as_json(value.as_py(), field.type, number == 0)
            except OverflowError:  # a year that Python lacks
                continue
            assert_same(row[field.name], wanted, field.type)
    return 1


checked = 0
for file in sorted(Path(sys.argv[1]).glob("*.parquet")):
    try:
        checked += check(file)
    except AssertionError as error:
        raise SystemExit(f"{file.name}: {error!r}") from error
assert checked > 50, checked
