"""Records, and the sequences of them that turn into tables."""

from __future__ import annotations

import json
from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import MISSING, dataclass, field, fields
from functools import cache
from itertools import repeat
from typing import Any, ClassVar, TypeAlias, TypeVar, overload

from . import _html, _tables
from ._labels import change_labels, name_of

Label: TypeAlias = Any
"""A label, in the type that it was given in."""

T_co = TypeVar("T_co", covariant=True)
R = TypeVar("R", bound="Record")


class Record:
    """The base of the dataclasses for answers. Their fields are those of the command's JSON."""

    __slots__ = ()
    __dataclass_fields__: ClassVar[dict[str, Any]]

    @classmethod
    def _parts(cls) -> Mapping[str, type[Record]]:
        """The type of each field that holds a record, or a list of them."""
        return {}

    def __repr__(self) -> str:
        given = [f.name for f in fields(self) if getattr(self, f.name) is not f.default]
        return f"{type(self).__name__}({', '.join(f'{name}={getattr(self, name)!r}' for name in given)})"


@dataclass(frozen=True)
class Types:
    """What a table needs to know of its columns, besides their annotations.

    Attributes:
        labels: The labels that may occur.
        asked: An example of each optional field that is a column even if no row has it.
        listed: The fields that have a list in place of one label.
        probability_of: The label of each column into which the field of that name is spread.
    """

    labels: Sequence[Label] = ()
    asked: Mapping[str, Any] = field(default_factory=dict)
    listed: Sequence[str] = ()
    probability_of: Mapping[str, Label] = field(default_factory=dict)

    def one_or_all(self, labels: list[str] | None) -> Any:
        """Return the value of a field that may be listed."""
        return labels or [] if self.listed else next(iter(labels or ()), None)

    def label_example(self) -> Any:
        """Return a value of the labels' type, or None if no column can hold them all."""
        kinds = set(map(type, self.labels)) or {str}
        if kinds == {int, float}:
            return 0.0
        return kinds.pop()() if len(kinds) == 1 and kinds <= {str, int, float, bool} else None

    def example(self, kind: type[Record], name: str) -> Any:
        """Return a value of a field's type."""
        annotation = kind.__dataclass_fields__[name].type.removesuffix(" | None")
        container, _, item = annotation.rstrip("]").rpartition("[")
        part = kind._parts().get(name)
        if name in self.asked:
            return self.asked[name]
        if part is not None:
            example: Any = {f.name: self.example(part, f.name) for f in fields(part) if f.default is MISSING}
        elif item == "Label":
            example = "" if self.label_example() is None else self.label_example()
        else:
            example = {"str": "", "int": 0, "float": 0.0, "bool": False}[item]
        return [example] if container or name in self.listed else example


_STRINGS = Types()


@cache
def _simple_fields(kind: type[Record]) -> frozenset[str]:
    return frozenset(kind.__dataclass_fields__.keys() - kind._parts().keys())


def build(kind: type[R], values: Mapping[str, Any], types: Types = _STRINGS) -> R:
    """Make a record of a JSON object."""
    if _simple_fields(kind).issuperset(values):  # type: ignore[arg-type]  # A class is hashable.
        return kind(**values)
    parts = kind._parts()
    known = ((name, _typed(kind, name, values[name])) for name in kind.__dataclass_fields__ if name in values)
    return kind(**{name: _build_part(parts[name], v, types) if name in parts else v for name, v in known})


def _typed(kind: type[Record], name: str, value: Any) -> Any:
    """Go's JSON writes 1.0 as 1."""
    return float(value) if type(value) is int and kind.__dataclass_fields__[name].type.startswith("float") else value


def _build_part(kind: type[Record], value: Any, types: Types) -> Any:
    if value is None:
        return None
    return results_of(kind, value, types) if isinstance(value, list) else build(kind, value, types)


def results_of(kind: type[R], rows: Sequence[Mapping[str, Any]], types: Types = _STRINGS) -> Results[R]:
    """Make Results of a list of JSON objects."""
    names = [name for name in kind.__dataclass_fields__ if name in types.asked or any(name in row for row in rows)]
    lists = {name: [_typed(kind, name, row.get(name)) for row in rows] for name in names}
    return Results(kind, Columns(lists, len(rows)), types)


class Columns:
    """Named lists of JSON values, each parsed when it is first wanted."""

    def __init__(self, lists: Mapping[str, Any], length: int, nulls: Sequence[int] = (), index: Any = None) -> None:
        self.lists, self.length, self.nulls, self.index = dict(lists), length, nulls, index

    def __getitem__(self, name: str) -> list[Any]:
        column = self.lists.get(name)
        if column is None:
            return [None] * self.length
        if not isinstance(column, list):
            column = json.loads(column.decode())
            for row in self.nulls:
                column[row] = None
            self.lists[name] = column
        parsed: list[Any] = column
        return parsed


class _Table(Sequence[T_co]):
    _kind: type[Record]
    _types: Types

    @abstractmethod
    def to_dict(self) -> dict[str, list[Any]]:
        """Return a list of plain values for each column."""

    def _index(self) -> Any:
        return None

    def _typed_columns(self) -> _tables.Typed:
        columns, annotated = self.to_dict(), self._kind.__dataclass_fields__
        if self._types.label_example() is None:
            for name in columns.keys() & self._fields_with("Label").union(self._kind._parts()):
                columns[name] = change_labels(columns[name], name, name_of)
        others = dict.fromkeys(columns, 0) | dict.fromkeys(self._types.probability_of, 0.0)
        return {n: (columns[n], self._types.example(self._kind, n) if n in annotated else others[n]) for n in columns}

    def _fields_with(self, *words: str) -> frozenset[str]:
        return frozenset(f.name for f in fields(self._kind) if any(word in str(f.type) for word in words))

    def to_pandas(self) -> Any:
        """Return a pandas DataFrame, with the index of the Series or DataFrame that was given, if any."""
        return _tables.to_pandas(self._typed_columns(), self._index(), self._fields_with("Label", "None"))

    def to_polars(self) -> Any:
        """Return a Polars DataFrame."""
        return _tables.to_polars(self._typed_columns())

    def to_arrow(self) -> Any:
        """Return a PyArrow Table."""
        return _tables.to_arrow(self._typed_columns())

    def _repr_html_(self) -> str:
        columns = self.to_dict()
        return _html.block(_html.table(columns, len(next(iter(columns.values())))))

    def __eq__(self, other: object) -> bool:
        return list(self) == list(other) if isinstance(other, _Table | list) else NotImplemented

    def __repr__(self) -> str:
        shown = 10
        rest = [f"... and {len(self) - shown} more"] if len(self) > shown else []
        return f"[{', '.join([repr(self[row]) for row in range(min(shown, len(self)))] + rest)}]"


class Results(_Table[T_co]):
    """A sequence of records, with None for each null text.

    It is also a table: `results.language`, or `results["language"]`, is the list of that field.
    """

    def __init__(self, kind: type[Record], columns: Columns, types: Types = _STRINGS) -> None:
        self._kind, self._columns, self._nulls, self._types = kind, columns, frozenset(columns.nulls), types

    def __len__(self) -> int:
        return self._columns.length

    @overload
    def __getitem__(self, key: int) -> T_co: ...
    @overload
    def __getitem__(self, key: slice) -> Results[T_co]: ...
    @overload
    def __getitem__(self, key: str) -> Sequence[Any]: ...
    def __getitem__(self, key: int | slice | str) -> Any:
        columns = self._columns
        if isinstance(key, str):
            return self._field(key)
        if isinstance(key, slice):
            rows = range(len(self))[key]
            nulls = [place for place, row in enumerate(rows) if row in self._nulls]
            index = None if columns.index is None else columns.index[key]
            lists = {name: columns[name][key] for name in columns.lists}
            return Results(self._kind, Columns(lists, len(rows), nulls, index), self._types)
        if not -len(self) <= key < len(self):
            raise IndexError(f"there is no result {key} among {len(self)}")
        if key % len(self) in self._nulls:
            return None
        return build(self._kind, {name: columns[name][key] for name in columns.lists}, self._types)

    def __getattr__(self, name: str) -> Sequence[Any]:
        if name.startswith("_"):
            raise AttributeError(name)
        try:
            return self._field(name)
        except KeyError as error:
            raise AttributeError(*error.args) from None

    def _field(self, name: str) -> Sequence[Any]:
        if name in self._types.probability_of and "probability_of" in self._columns.lists:
            return [row and row[self._types.probability_of[name]] for row in self._columns["probability_of"]]
        if name not in self._kind.__dataclass_fields__:
            raise KeyError(f"there is no field {name!r}; choose from {', '.join(self._kind.__dataclass_fields__)}")
        values, part = self._columns[name], self._kind._parts().get(name)
        if part is None:
            return values.copy()
        if not self._kind.__dataclass_fields__[name].type.startswith("Results"):
            return [_build_part(part, value, self._types) for value in values]
        return Lists(part, values, types=self._types)

    def __iter__(self) -> Iterator[T_co]:
        given = [name in self._columns.lists for name in self._kind.__dataclass_fields__]
        if not any(given):
            return iter(())
        names = list(self._kind.__dataclass_fields__)[: len(given) - given[::-1].index(True)]
        columns = [self._field(name) if name in self._columns.lists else repeat(None) for name in names]
        records: Iterator[Any] = map(self._kind, *columns)
        if self._nulls:
            records = (None if row in self._nulls else record for row, record in enumerate(records))
        return records

    def to_dict(self) -> dict[str, list[Any]]:
        """Return a list of plain values for each field that was asked for."""
        wanted = [f.name for f in fields(self._kind) if f.default is MISSING or f.name in self._columns.lists]
        columns = {name: self._columns[name].copy() for name in wanted}
        if columns.pop("probability_of", None) is not None:
            columns |= {name: list(self._field(name)) for name in self._types.probability_of}
        return columns

    def _index(self) -> Any:
        return self._columns.index


class Lists(_Table["Results[T_co]"]):
    """The Results of each text, such as its keywords. A null text has none.

    As a table it has a row for each record, and a first column with its text's place.
    """

    def __init__(self, kind: type[Record], lists: Sequence[Any], place: str = "row", types: Types = _STRINGS) -> None:
        self._kind, self._lists, self._place, self._types = kind, lists, place, types

    def __len__(self) -> int:
        return len(self._lists)

    @overload
    def __getitem__(self, key: int) -> Results[T_co]: ...
    @overload
    def __getitem__(self, key: slice) -> Lists[T_co]: ...
    def __getitem__(self, key: int | slice) -> Any:
        if isinstance(key, slice):
            return Lists(self._kind, self._lists[key], self._place, self._types)
        return results_of(self._kind, self._lists[key] or [], self._types)

    def to_dict(self) -> dict[str, list[Any]]:
        """Return a list of plain values for each column."""
        places = [place for place, rows in enumerate(self._lists) for _ in rows or ()]
        records = results_of(self._kind, [row for rows in self._lists for row in rows or ()], self._types)
        return {self._place: places, **records.to_dict()}
