"""Takes texts from any kind of column or table, and encodes them for the child."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from ._child import END_OF_CALL, frame
from ._errors import DataError
from ._values import as_list, columns_of, is_null, is_table

END_OF_TEXT = b"\xff"


def encode(text: str) -> bytes:
    try:
        return text.encode()
    except UnicodeEncodeError:  # One character stands for each lone surrogate, so offsets hold.
        return re.sub("[\ud800-\udfff]", "\ufffd", text).encode()


class Texts:
    """A column of texts, in which "" holds the place of each null.

    The columns of a table are joined by spaces. If it has those that a model was trained on, only they are.

    Attributes:
        columns: The names of the table's columns that were read, if it has names.
    """

    def __init__(self, column: object, name: str = "texts", trained_on: Sequence[str] = ()) -> None:
        self.name = name
        self.index = getattr(column, "index", None) if hasattr(column, "iloc") else None
        self.nulls: list[int] = []
        self.columns: list[str] = []
        self._parts: list[Texts] = []
        self.items: list[str] = self._join(column, trained_on) if is_table(column) else as_list(column, name)
        if not set(map(type, self.items)) <= {str}:
            self._blank_nulls(self.items)

    def _join(self, table: object, trained_on: Sequence[str]) -> list[Any]:
        columns = columns_of(table)
        if not columns:
            raise DataError(f"{self.name} is a table with no columns; give those that hold the text")
        if all(isinstance(name, str) for name, _ in columns):
            columns = self._choose(columns, trained_on) if trained_on and len(columns) > 1 else columns
            names = [name for name, _ in columns]
            self.columns = names if all(names) and len(set(names)) == len(names) else []
        self._parts = [Texts(column, f"{self.name}[{name!r}]") for name, column in columns]
        joined: list[Any] = [" ".join(filter(None, row)) for row in zip(*(p.items for p in self._parts), strict=True)]
        for row in set.intersection(*(set(part.nulls) for part in self._parts)):
            joined[row] = None
        return joined

    def _choose(self, columns: list[tuple[str, Any]], wanted: Sequence[str]) -> list[tuple[str, Any]]:
        def find(name: str) -> list[tuple[str, Any]]:
            return [c for c in columns if c[0] == name] or [c for c in columns if _fold(c[0]) == _fold(name)]

        missing = [name for name in wanted if not find(name)]
        if missing:
            raise DataError(
                f"the text was in the columns {list(wanted)} before, and {self.name} lacks {missing}; "
                "name its columns so, or give a single column"
            )
        return [find(name)[0] for name in wanted]

    def _blank_nulls(self, items: list[Any]) -> None:
        for row, item in enumerate(items):
            if isinstance(item, str):
                continue
            if not is_null(item):
                remedy = "decode it" if isinstance(item, bytes) else "convert it"
                raise TypeError(f"{self.name}[{row}] is {type(item).__name__}, not str; {remedy} first")
            items[row] = ""
            self.nulls.append(row)

    def __len__(self) -> int:
        return len(self.items)

    def fields(self) -> list[dict[str, Any]]:
        """Return the name of each column that was joined to others, and the size in UTF-8 of its part of each text."""
        names = self.columns or [str(number) for number in range(1, len(self._parts) + 1)]
        parts = zip(names, self._parts, strict=True) if len(self._parts) > 1 else ()
        return [{"name": name, "sizes": [len(encode(item)) for item in part.items]} for name, part in parts]

    def refuse_nulls(self, among: Iterable[int] | None = None) -> Texts:
        nulls = self.nulls if among is None else set(self.nulls).intersection(among)
        if nulls:
            raise DataError(f'{self.name}[{min(nulls)}] is null or NaN; drop such rows, or fill them with ""')
        return self

    def take(self, rows: Sequence[int]) -> Texts:
        """Return the texts of some rows, of which none may be null."""
        self.refuse_nulls(rows)
        if len(rows) == len(self):
            return self
        some = Texts([self.items[row] for row in rows], self.name)
        some.columns = self.columns
        return some

    def refuse_column_of(self, labels: list[Any]) -> None:
        """A model that read the labels as part of the text would seem perfect."""
        for part in self._parts if len(self._parts) > 1 else ():
            if labels and part.items == ["" if is_null(label) else label for label in labels]:
                raise DataError(f"{part.name} holds the labels; give only the columns of text")

    def beside(self, column: object, name: str) -> list[Any]:
        """Return a column that must have an item for each text."""
        items = as_list(column, name)
        if len(items) != len(self):
            raise DataError(f"{self.name} has {len(self)} rows, and {name} has {len(items)}; give one for each text")
        return items

    def after(self, header: bytes) -> Iterator[bytes]:
        """Yield a whole call. Frames are small, so that the child's cores share them as they come."""
        wanted_bytes, most_texts = 128 << 10, 2048
        yield header
        start, count = 0, 16
        while some := self.items[start : start + count]:
            some.append("")
            try:
                joined = END_OF_TEXT.join(map(str.encode, some))
            except UnicodeEncodeError:
                joined = END_OF_TEXT.join(map(encode, some))
            yield frame(joined)
            start += count
            count = min(2 * count, 1 + count * wanted_bytes // len(joined), most_texts)
        yield END_OF_CALL


def _fold(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()


def count_in_characters(stretches: list[dict[str, Any]], text: str) -> None:
    """Turn the start and end of each stretch from offsets in UTF-8 into indices of text."""
    if text.isascii():
        return
    encoded, index_of, previous = encode(text), {0: 0}, 0
    for offset in sorted({stretch[side] for stretch in stretches for side in ("start", "end")}):
        index_of[offset] = index_of[previous] + len(encoded[previous:offset].decode())
        previous = offset
    for stretch in stretches:
        stretch["start"], stretch["end"] = index_of[stretch["start"]], index_of[stretch["end"]]
