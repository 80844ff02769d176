"""Model files hold labels as strings. This takes Python's there and back."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Hashable, Mapping, Sequence
from itertools import chain
from typing import Any

from ._errors import DataError
from ._texts import Texts
from ._values import as_list, columns_of, heading_of, is_collection, is_table, plain, several, spell

_MARKS = dict.fromkeys(("1", "true", "yes", "y", "x"), True) | dict.fromkeys(("0", "false", "no", "n", ""), False)


def name_of(label: Any) -> str:
    """Return what a file calls a label or a group, which is "" for none."""
    name = spell(label)
    return unicodedata.normalize("NFC", name) if name.strip(" \t\r\n") else ""


def change_labels(value: Any, field: str, change: Callable[[Any], Any]) -> Any:
    """Return a field's JSON value, with every label in it changed."""
    if isinstance(value, list):
        return [change_labels(item, field, change) for item in value]
    if isinstance(value, dict):
        return {name: change_labels(item, name, change) for name, item in value.items()}
    holds_label = field in ("label", "labels", "want", "got", "suggested", "predicted", "first", "second", "group")
    return change(value) if holds_label and value is not None else value


class Labels:
    """The labels that a model was trained on, by the names that its file has.

    Attributes:
        columns: The names of the columns that were last read: the one of labels, or those of marks.
        separator: What parts the labels in one string, if anything.
    """

    def __init__(self, *known: Labels | None, columns: Sequence[str] = (), separator: str | None = None) -> None:
        self._name_of: dict[Hashable, str] = {}
        self._label_of: dict[str, Any] = {}
        self.are_names = True
        self.columns, self.separator = list(columns), separator
        for other in filter(None, known):
            self._name_of |= other._name_of
            self._label_of |= other._label_of
            self.are_names &= other.are_names
            self.columns, self.separator = self.columns or other.columns, self.separator or other.separator

    def read(self, texts: Texts, column: Any, name: str = "labels", skip_unlabelled: bool = False) -> list[Any]:
        """Return a list of the names of each row's labels, or None for one to skip, and remember the new ones."""
        is_wide = is_table(column) and column.shape[1] > 1
        items = [] if is_wide else as_list(column, name)
        if is_wide:
            items = self._read_marks(columns_of(column), name, skip_unlabelled)
        elif _are_marks(items):
            items = self._read_marks(list(enumerate(zip(*items, strict=True))), name, skip_unlabelled)
        else:
            texts.refuse_column_of(items)
            self.columns = list(filter(None, [heading_of(column)]))
        rows: list[list[str] | None] = []
        for row, item in enumerate(texts.beside(items, name)):
            labels = several(item)
            if self.separator:
                labels = [part for label in labels for part in _split(label, self.separator)]
            try:
                names = [self._name_of.get(label) or self._add(label, f"{name}[{row}]") for label in labels]
            except TypeError:
                raise DataError(f"{name}[{row}] is {item!r:.100}; give a label, or a list of them") from None
            if any(names) or is_collection(item) or self.separator and not skip_unlabelled:
                rows.append(list(filter(None, names)))
            elif skip_unlabelled:
                rows.append(None)
            else:
                raise DataError(f"{name}[{row}] is null or empty; drop the rows that have no label")
        return rows

    def _read_marks(self, columns: list[tuple[Any, Any]], name: str, skip_blank: bool) -> list[Any]:
        """Return the labels of each row of a table that has a column of 1 and 0 for each."""
        labels = [label for label, _ in columns]
        if labels == list(range(len(self.columns))):  # An array has the columns that the model learnt from.
            labels = self.restore(self.columns)
        if len(set(map(name_of, labels)) - {""}) < len(labels):
            raise DataError(f"each column of {name} is one label, so give each a name of its own")
        self.columns = [name_of(label) for label in labels] if all(isinstance(n, str) for n in labels) else []
        rows: list[Any] = [None if skip_blank else [] for _ in range(len(columns[0][1]))]
        for label, (_, column) in zip(labels, columns, strict=True):
            cells = as_list(column, name)
            marks = {cell: _MARKS.get(spell(cell).strip().lower()) for cell in set(cells)}
            for row, cell in enumerate(cells):
                if marks[cell] is None:
                    raise DataError(
                        f"{name}[{row}] has {cell!r:.100} for {label!r}, but each column of a table is one label; "
                        "give it 1 or 0, or give a list of labels for each text"
                    )
                if rows[row] is None and name_of(cell):
                    rows[row] = []
                if marks[cell]:
                    rows[row].append(label)
        return rows

    def _add(self, given: Any, place: str) -> str:
        label, name = plain(given), name_of(given)
        if not name:
            return ""
        other = self._label_of.setdefault(name, label)
        if isinstance(label, str) and isinstance(other, str):
            self._label_of[name] = label if label == other else name  # Of two spellings, the composed one stays.
        elif other != label:
            raise DataError(f"{place} is {label!r}, and another label is {other!r}; give all one type")
        self._name_of[given] = name
        self.are_names = self.are_names and type(label) is str and label == name
        return name

    def name(self, label: Any) -> str:
        return self._name_of.get(label) or name_of(label)

    def name_keys(self, options: Mapping[str, Any]) -> dict[str, Any]:
        """Name the labels in the options that have a number for each, such as class_weight."""
        return {
            option: {self.name(key): value[key] for key in value} if isinstance(value, Mapping) else value
            for option, value in options.items()
        }

    def restore(self, value: Any, field: str = "label") -> Any:
        """Return a JSON value with Python's labels wherever a field holds their names."""
        if self.are_names:
            return value
        return change_labels(value, field, lambda name: self._label_of.get(name, name) if type(name) is str else name)


def _split(label: Any, separator: str) -> list[Any]:
    return [part.strip() for part in label.split(separator)] if isinstance(label, str) else [label]


def _are_marks(rows: list[Any]) -> bool:
    """Tell rows of 0 and 1 from lists of labels, which could not all be so long and have only those two."""
    if not rows or not all(is_collection(row) and not isinstance(row, set | frozenset) for row in rows):
        return False
    widths = set(map(len, rows))
    return len(widths) == 1 and widths.pop() > 1 and all(map(_is_bit, chain.from_iterable(rows)))


def _is_bit(cell: Any) -> bool:
    return cell in (0, 1) if type(cell) is int else spell(cell) in ("0", "1", "true", "false", "")
