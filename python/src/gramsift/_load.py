"""Opening model files."""

from __future__ import annotations

import os
from typing import Any

from . import _pool
from ._classify import Classifier
from ._detect import Detector
from ._errors import Error
from ._regress import Regressor
from ._search import Index
from ._vectorize import Vectorizer

_CLASSES = {"classifier": Classifier, "detector": Detector, "index": Index, "vectorizer": Vectorizer}


def load(path: str | os.PathLike[str]) -> Any:
    """Read a file that the command or `save` wrote. It holds no code, so loading it runs none.

    Returns:
        A `Classifier`, `Regressor`, `Detector`, `Vectorizer` or `Index`, whichever the file holds.
    """
    with open(path, "rb") as file:
        stored = _pool.Stored(file.read())
    try:
        facts, _ = _pool.call(_pool.loading(stored), keep=stored)
    except Error as error:
        raise type(error)(f"{os.fspath(path)}: {error}") from None
    kind: Any = Regressor if facts.get("numeric") else _CLASSES[facts["kind"]]
    return kind(stored, facts)
