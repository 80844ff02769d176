"""Makes pandas, Polars and Arrow tables whose types do not depend on the rows that they happen to have."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

Typed = Mapping[str, tuple[list[Any], Any]]
"""Each column's values, and an example of its type."""

_NULLABLE = {bool: "boolean", int: "Int64"}


def to_pandas(columns: Typed, index: Any, nullable: frozenset[str]) -> Any:
    import pandas

    def series(name: str, values: list[Any], example: Any) -> Any:
        dtype = pandas.Series([example]).dtype
        if type(example) in _NULLABLE and name in nullable:
            dtype = _NULLABLE[type(example)]
        elif type(example) is str and pandas.api.types.is_object_dtype(dtype):  # before pandas 3
            dtype = "string"
        return pandas.Series(values, dtype=dtype)

    frame = pandas.DataFrame({name: series(name, *column) for name, column in columns.items()})
    return frame if index is None else frame.set_axis(index)


def to_polars(columns: Typed) -> Any:
    import polars

    return polars.DataFrame(
        [
            polars.Series(name, values, dtype=polars.Series([example]).dtype, strict=False)
            for name, (values, example) in columns.items()
        ]
    )


def to_arrow(columns: Typed) -> Any:
    import pyarrow

    return pyarrow.table(
        {name: pyarrow.array(values, pyarrow.scalar(example).type) for name, (values, example) in columns.items()}
    )
