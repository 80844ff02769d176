"""Shows how far a long call has come, to a person and never to a log."""

from __future__ import annotations

import sys
import threading
import time
from contextlib import suppress

PATIENCE = 1.0  # seconds


def _is_watched() -> bool:
    """Calls on other threads would write over each other."""
    is_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    return threading.current_thread() is threading.main_thread() and (is_notebook or sys.stderr.isatty())


class ProgressLine:
    """One line of standard error, which is written over, and is blank in the end."""

    def __init__(self) -> None:
        self._due, self._shown = time.monotonic() + PATIENCE, ""

    def show(self, text: str) -> None:
        if text != self._shown and time.monotonic() >= self._due:
            self._write(f"\r{text:{len(self._shown)}}")
            self._shown = text

    def close(self) -> None:
        if self._shown:
            self._write(f"\r{'':{len(self._shown)}}\r")

    @staticmethod
    def _write(text: str) -> None:
        with suppress(AttributeError, ValueError):  # There may be no standard error, or a closed one.
            if _is_watched():
                print(text, end="", file=sys.stderr, flush=True)
