"""Model files hold labels as strings. This takes Python's there and back."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Hashable, Mapping, Sequence
from typing import Any

from ._errors import DataError
from ._texts import Texts
from ._values import as_list, columns_of, is_collection, is_table, plain, several, spell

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
    """

    def __init__(self, known: Labels | None = None, columns: Sequence[str] = ()) -> None:
        self._name_of: dict[Hashable, str] = dict(known._name_of) if known else {}
        self._label_of: dict[str, Any] = dict(known._label_of) if known else {}
        self.are_names: bool = known.are_names if known else True
        self.columns: list[str] = list(known.columns if known else columns)

    def read(self, texts: Texts, column: Any, name: str = "labels", separator: str | None = None) -> list[Any]:
        """Return a list of the names of each row's labels, or None where it is unlabelled, and remember them."""
        if is_table(column) and column.shape[1] > 1:
            items = self._read_marks(columns_of(column), name)
        else:
            items = as_list(column, name)
            if _are_marks(items):
                items = self._read_marks(list(enumerate(zip(*items, strict=True))), name)
            else:
                texts.refuse_column_of(items, name)
                heading = columns_of(column)[0][0] if is_table(column) else getattr(column, "name", None)
                self.columns = [heading] if heading and isinstance(heading, str) else []
        rows: list[list[str] | None] = []
        for row, item in enumerate(texts.beside(items, name)):
            labels = several(item)
            if separator:
                labels = [part.strip() for label in labels for part in spell(label).split(separator)]
            names = [self._name_of.get(label) or self._add(label, f"{name}[{row}]") for label in labels]
            rows.append(list(filter(None, names)) if any(names) or is_collection(item) else None)
        return rows

    def _read_marks(self, columns: list[tuple[Any, Any]], name: str) -> list[Any]:
        """Return the labels of each row of a table that has a column of 1 and 0 for each."""
        labels = [label for label, _ in columns]
        if labels == list(range(len(self.columns))):  # An array has the columns that the model learnt from.
            labels = self.restore(self.columns)
        if len(set(map(name_of, labels)) - {""}) < len(labels):
            raise DataError(f"each column of {name} is one label, so give each a name of its own")
        self.columns = [name_of(label) for label in labels] if all(isinstance(n, str) for n in labels) else []
        rows: list[list[Any]] = [[] for _ in range(len(columns[0][1]))]
        for label, (_, column) in zip(labels, columns, strict=True):
            cells = as_list(column, name)
            marks = {cell: _MARKS.get(spell(cell).strip().lower()) for cell in set(cells)}
            for row, cell in enumerate(cells):
                if marks[cell] is None:
                    raise DataError(
                        f"{name}[{row}] has {cell!r:.100} for {label!r}, but each column of a table is one label; "
                        "give it 1 or 0, or give a list of labels for each text"
                    )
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


def _are_marks(rows: list[Any]) -> bool:
    """Tell rows of 0 and 1 from lists of labels, which could not all be so long and have only those two."""
    if not rows or not all(is_collection(row) and not isinstance(row, set | frozenset) for row in rows):
        return False
    widths = set(map(len, rows))
    return len(widths) == 1 and widths.pop() > 1 and {cell for row in rows for cell in row} <= {0, 1}
