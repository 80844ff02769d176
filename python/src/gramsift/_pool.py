"""Shares child processes among threads, and gives each the models that it needs."""

from __future__ import annotations

import atexit
import itertools
import json
import os
import sys
import threading
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any

from ._child import END_OF_CALL, Child, frame
from ._errors import OptionError, ProcessError, error_for, warn

_numbers = itertools.count(1)
_turns = itertools.count(1)
_decode = json.JSONDecoder().raw_decode


class Stored:
    """A model's file. Children load it when they need it, and forget it when this is collected."""

    def __init__(self, file: bytes = b"") -> None:
        self.file = file
        self.number = next(_numbers)

    def __del__(self, is_finalizing: Callable[[], bool] = sys.is_finalizing) -> None:
        if not is_finalizing():  # By then this module's names may be gone.
            _forget(self.number)

    def __reduce__(self) -> tuple[type[Stored], tuple[bytes]]:
        return Stored, (self.file,)

    def __deepcopy__(self, memo: object) -> Stored:
        return self


class _Seat:
    """The place of a child, which is started when first needed."""

    def __init__(self) -> None:
        self.lock = threading.Lock()
        self.child: Child | None = None
        self.turn = 0


def _new_seats() -> list[_Seat]:
    # The spare ones answer quick calls while long ones fill the cores.
    return [_Seat() for _ in range((os.cpu_count() or 1) + 2)]


_seats, _owner = _new_seats(), os.getpid()
# A fork waits for this, or the new process would hold pipes that no seat knows of yet.
_starting = threading.RLock()


def _plain(value: object) -> object:
    """Convert what JSON has no form for."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Iterable) and not isinstance(value, bytes):
        return list(value)
    raise TypeError


_encode = json.JSONEncoder(default=_plain, allow_nan=False, separators=(",", ":")).encode


def header(task: str, model: Stored | None = None, options: Mapping[str, object] | None = None, **more: Any) -> bytes:
    """Return the first frame of a call. An option that is None is left out."""
    given = {name: value for name, value in options.items() if value is not None} if options else {}
    try:
        return frame(_encode({"task": task, "model": model.number if model else 0, "options": given, **more}).encode())
    except (TypeError, ValueError):
        for name, value in given.items():
            try:
                _encode(value)
            except (TypeError, ValueError):
                raise OptionError(f"{name} cannot be {value!r:.100}; give plain numbers, strings or lists") from None
        raise


def call(
    request: Iterable[bytes], model: Stored | None = None, keep: Stored | None = None, other: Stored | None = None
) -> tuple[Any, list[bytearray]]:
    """Send a whole call that uses model and other, and makes keep. Return its value, and any further frames."""
    if os.getpid() != _owner:  # A server such as uWSGI forks without telling Python.
        _after_fork()
    for seat in _seats:
        if not seat.lock.locked():
            break
    else:
        # The call that began last is the least likely to be a long one.
        seat = max(_seats, key=lambda seat: seat.turn)
    with seat.lock:
        seat.turn = next(_turns)
        child = seat.child
        if child is None or not child.is_ready:
            child = _start(seat)
        if model is not None and model.number not in child.models:
            _give(child, model)
        if other is not None and other.number not in child.models:
            _give(child, other)
        if keep is not None:
            child.models.add(keep.number)
        reply = child.exchange(request)
        if child.dropped:
            _drop(child)
    return _open(reply), reply[1:]


def _give(child: Child, model: Stored) -> None:
    _open(child.exchange(loading(model)))
    child.models.add(model.number)


def loading(model: Stored) -> list[bytes]:
    return [header("load", keep=model.number), frame(model.file) if model.file else b"", END_OF_CALL]


def _open(reply: list[bytearray]) -> Any:
    status = _decode(reply[0].decode())[0]
    if len(status) > 1:
        for warning in status["warnings"] or ():
            warn(warning["message"], warning["kind"])
        if "error" in status:
            raise error_for(status["error"]["code"])(status["error"]["message"])
    return status["value"]


def _start(seat: _Seat) -> Child:
    if seat.child is not None:
        seat.child.stop()
    with _starting:
        seat.child = Child()
        return seat.child


def _own_seats() -> list[_Seat]:
    return _seats if os.getpid() == _owner else []


def _forget(number: int) -> None:
    """This may run in the midst of anything, a call too, so it waits for no lock."""
    for seat in _own_seats():
        child = seat.child
        if child is not None and number in child.models:
            child.models.discard(number)
            child.dropped.append(number)
            if seat.lock.acquire(blocking=False):
                try:
                    _drop(child)
                finally:
                    seat.lock.release()


def _drop(child: Child) -> None:
    with suppress(ProcessError):  # Then the models have gone too.
        while child.dropped and child.is_ready:
            child.exchange([header("drop", data=[child.dropped.pop()]) + END_OF_CALL])


@atexit.register
def _stop_idle() -> None:
    """A busy child, or any if this is not run, ends when it finds its pipes closed."""
    for seat in _own_seats():
        if seat.child is not None and seat.lock.acquire(blocking=False):
            seat.child.stop()
            seat.lock.release()


def _after_fork() -> None:
    global _seats, _starting, _owner
    inherited, _seats, _starting, _owner = _seats, _new_seats(), threading.RLock(), os.getpid()
    for seat in inherited:
        if seat.child is not None:
            seat.child.disown()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=lambda: _starting.acquire(), after_in_parent=lambda: _starting.release(), after_in_child=_after_fork
    )
