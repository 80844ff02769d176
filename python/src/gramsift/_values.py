"""Reads any kind of column or table, and spells its values as the command reads them from a file."""

from __future__ import annotations

import json
import math
import struct
from collections.abc import Iterable, Mapping
from datetime import datetime, timezone
from decimal import Decimal
from typing import Any

from ._errors import DataError


def is_null(value: object) -> bool:
    """Know None, NaN, and pandas' NA and NaT."""
    if isinstance(value, float):
        return math.isnan(value)
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def is_table(data: object) -> bool:
    return len(getattr(data, "shape", ())) == 2


def columns_of(table: Any) -> list[tuple[Any, Any]]:
    """Return the name and the values of each column. Those of an array are named by their places."""
    if hasattr(table, "iloc"):
        return list(table.items())
    if hasattr(table, "column_names"):
        return list(zip(table.column_names, table.columns, strict=True))
    if hasattr(table, "get_columns"):
        return [(column.name, column) for column in table.get_columns()]
    array = table.toarray() if hasattr(table, "toarray") else getattr(table, "A", table)
    return [(place, array[:, place]) for place in range(array.shape[1])]


def heading_of(column: Any) -> str:
    """Return the name of a Series, or of a table's only column, or else ""."""
    heading = columns_of(column)[0][0] if is_table(column) else getattr(column, "name", None)
    return heading if isinstance(heading, str) else ""


def as_list(column: Any, name: str) -> list[Any]:
    """Return a new list of the items of an iterable, or of a NumPy, pandas, Polars or Arrow column."""
    is_sequence = isinstance(column, Iterable) and not isinstance(column, str | bytes | Mapping)
    shape = getattr(column, "shape", (None,) if is_sequence else ())
    if not shape:
        raise TypeError(f"{name} must be a list or a column, not {type(column).__name__}")
    if len(shape) > 1:  # Iterating over a table would give the names of its columns.
        if tuple(shape[1:]) != (1,):
            raise DataError(f"{name} is a table of shape {tuple(shape)}; give one of its columns")
        column = columns_of(column)[0][1]
    dtype = str(getattr(column, "dtype", getattr(column, "type", ""))).lower()
    if dtype.startswith("datetime64") and not hasattr(column, "to_list"):  # NumPy lists nanoseconds as integers.
        return list(map(plain, column))
    for method in ("to_pylist", "tolist", "to_list"):
        if hasattr(column, method):
            items: list[Any] = getattr(column, method)()
            return list(map(_shorten, items)) if dtype in ("float32", "float", "float[pyarrow]") else items
    return list(column)


def _shorten(number: Any) -> Any:
    """Return the shortest decimal of a 32-bit number: 4.1, and not 4.099999904632568."""
    if is_null(number):
        return number
    decimals = (float(f"{number:.{digits}g}") for digits in range(1, 10))
    return next((short for short in decimals if struct.pack("f", short) == struct.pack("f", number)), number)


def plain(value: Any) -> Any:
    """Return the Python value of a NumPy or Arrow scalar."""
    if hasattr(value, "as_py"):
        return value.as_py()
    if getattr(value, "ndim", None) != 0:
        return value
    if value.dtype.kind == "M":
        return value.astype("datetime64[D]" if value.dtype == "datetime64[D]" else "datetime64[us]").item()
    return float(str(value)) if value.dtype.kind == "f" else value.item()


def is_collection(item: object) -> bool:
    return isinstance(item, list | tuple | set | frozenset | range) or getattr(item, "ndim", 0) == 1


def several(item: Any) -> list[Any]:
    """Return the values of a cell that holds one, or a collection."""
    return list(item) if is_collection(item) else [item]


def spell(value: Any) -> str:
    """Write a label, group, id or cell as the command reads it from JSON or Parquet. A null is ""."""
    if isinstance(value, str):
        return str.__str__(value)
    value = plain(value)
    if is_null(value):
        return ""
    if isinstance(value, bool):
        return "true" if value else "false"
    if isinstance(value, float | Decimal):
        return _spell_number(value)
    if isinstance(value, datetime):
        return _spell_time(value)
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if is_collection(value):
        return json.dumps(list(map(plain, value)), ensure_ascii=False, separators=(",", ":"), default=spell)
    return str(value)


def _spell_number(number: float | Decimal) -> str:
    """1.0 is 1, as a column of whole numbers turns into floats once it has a null."""
    if not 1e-9 <= abs(float(number)) < 2**53:
        return str(number) if number else "0"
    return format(Decimal(repr(float(number))).normalize(), "f")


def _spell_time(time: datetime) -> str:
    zone = "" if time.tzinfo is None else "Z"
    written = (time.astimezone(timezone.utc).replace(tzinfo=None) if zone else time).isoformat()
    return (written.rstrip("0") if "." in written else written) + zone
