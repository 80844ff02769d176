"""What every kind of model shares."""

from __future__ import annotations

import os
import shutil
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from . import _pool
from ._child import END_OF_CALL, frame
from ._errors import DataError
from ._pool import Stored
from ._results import Columns
from ._texts import END_OF_TEXT, Texts, encode
from ._values import is_null

# One text longer than this goes as a list, whose call has a pulse and gives its memory back.
_LONG_TEXT = 100_000


class Model:
    """A fitted model. It never changes, can be pickled, and is safe across threads and processes."""

    def __init__(self, stored: Stored | None, facts: Mapping[str, Any]) -> None:
        self._stored, self._facts = stored, facts

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file that the command would, whole or not at all."""
        if self._stored is None:
            raise DataError("the built-in detector has no file; its cut() makes one that has")
        write_whole(path, self._stored.file)

    def _read(self, texts: object, name: str = "texts") -> Texts:
        """Of a table, take the columns that the model was trained on."""
        return Texts(texts, name, self._facts.get("text_columns") or ())

    def _call(
        self, task: str, texts: Texts | None = None, options: Mapping[str, Any] | None = None, **more: Any
    ) -> tuple[Any, list[bytearray]]:
        return call(task, texts, options, model=self._stored, **more)

    def _answer_one(self, request: str, text: str, options: Mapping[str, Any]) -> dict[str, Any]:
        """Return the engine's fields for a text."""
        if len(text) > _LONG_TEXT:
            columns = self._answer_each(request, Texts([text]), options)
            return {name: columns[name][0] for name in columns.lists}
        if options or self._stored:
            header = _pool.header("answer", self._stored, options, request=request, one=True)
        else:
            header = _plain_header(request)
        fields: dict[str, Any] = _pool.call((header + frame(encode(text) + END_OF_TEXT) + END_OF_CALL,), self._stored)[
            0
        ]
        return fields

    def _answer_each(self, request: str, texts: Texts, options: Mapping[str, Any]) -> Columns:
        """Return the engine's fields for a column of texts."""
        # With no texts, the answer to an empty one says which fields there are.
        names, frames = self._call("answer", texts or Texts([""]), options, request=request)
        if not texts:
            return Columns({name: [] for name in names}, 0, index=texts.index)
        return Columns(dict(zip(names, frames, strict=True)), len(texts), texts.nulls, texts.index)


def write_whole(path: str | os.PathLike[str], contents: bytes | bytearray) -> None:
    target = os.path.realpath(path)
    unfinished = os.path.join(os.path.dirname(target), f".gramsift-{os.urandom(8).hex()}.tmp")
    try:
        if os.path.exists(target) and not os.path.isfile(target):  # A device must not be replaced.
            with open(path, "wb") as file:
                file.write(contents)
            return
        with open(unfinished, "xb") as file:
            with suppress(OSError):
                shutil.copymode(target, unfinished)
            file.write(contents)
            file.flush()
            os.fsync(file.fileno())
        os.replace(unfinished, target)
    except OSError as error:
        raise OSError(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        with suppress(OSError):
            os.remove(unfinished)


def stored_of(model: object, kind: type[Model], name: str) -> Stored | None:
    """Return the file of a model that was given as an argument, if one was."""
    if model is None:
        return None
    if not isinstance(model, kind):
        raise TypeError(
            f"{name} must be a gramsift.{kind.__name__}, not {type(model).__name__}; gramsift.load opens a file"
        )
    return model._stored


def keywords_of(function: Callable[..., Any]) -> list[str]:
    """Return the keywords that Python takes itself, for the error that lists the options."""
    return list(function.__kwdefaults__ or ())


@cache
def _plain_header(request: str) -> bytes:
    return _pool.header("answer", request=request, one=True)


def call(
    task: str,
    texts: Texts | None,
    options: Mapping[str, Any] | None,
    model: Stored | None = None,
    keep: Stored | None = None,
    other: Stored | None = None,
    **more: Any,
) -> tuple[Any, list[bytearray]]:
    """Run a task. If it makes a model, keep gets the file."""
    with suppress(FileNotFoundError):  # The folder may have been removed.
        more["folder"] = os.getcwd()
    header = _pool.header(
        task, model, options, keep=keep.number if keep else 0, other=other.number if other else 0, **more
    )
    value, frames = _pool.call([header + END_OF_CALL] if texts is None else texts.after(header), model, keep, other)
    if keep is not None:
        keep.file = bytes(frames.pop())
    return value, frames


def is_one(texts: object) -> bool:
    """Tell one text, or a null, from a column."""
    return isinstance(texts, str) or is_null(texts)
