"""The package's exceptions and warnings."""

from __future__ import annotations

import sys
import warnings
from types import FrameType


class Error(Exception):
    """The base of gramsift's own exceptions."""


class OptionError(Error, ValueError):
    """An argument has a value that cannot be used, or the input passes the limit that it sets."""


class UnknownOptionError(OptionError, TypeError):
    """There is no keyword argument of that name."""


class DataError(Error, ValueError):
    """The texts or labels cannot be used, as when all have one label."""


class ModelFileError(Error, ValueError):
    """A file is not a model, is damaged, or is from a later release."""


class ProcessError(Error, RuntimeError):
    """The binary could not be started, or died. The next call starts it again."""


class GramsiftWarning(UserWarning):
    """Something about the data that a result may suffer from. `kind` names it for a program."""

    def __init__(self, message: str, kind: str = "") -> None:
        super().__init__(message)
        self.kind = kind


def error_for(code: str) -> type[Error]:
    """Return the class for one of the binary's codes."""
    if code in ("not_model", "truncated", "damaged", "newer", "wrong_kind"):
        return ModelFileError
    classes = {"bad_option": OptionError, "over_limit": OptionError, "unknown_option": UnknownOptionError}
    return classes.get(code, DataError)


def warn(message: str, kind: str = "") -> None:
    """Warn in the name of the first caller outside this package."""
    frame: FrameType | None = sys._getframe()
    level = 1
    while frame is not None and frame.f_globals.get("__name__", "").startswith("gramsift."):
        frame, level = frame.f_back, level + 1
    warnings.warn(GramsiftWarning(message, kind), stacklevel=level)
