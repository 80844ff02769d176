"""The line that a long call shows."""

import io
import random
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

import gramsift


class Terminal(io.StringIO):
    def isatty(self) -> bool:
        return True


class Notebook(io.StringIO):
    __module__ = "ipykernel.iostream"


def long_call() -> None:
    """This lasts for some pulses."""
    words, draw = [f"w{number}" for number in range(20_000)], random.Random(1).choices
    gramsift.topics([" ".join(draw(words, k=20)) for _ in range(5000)], threads=1)


@pytest.mark.parametrize("stream", [Terminal, Notebook])
def test_a_person_sees_progress_and_then_a_blank_line(monkeypatch: pytest.MonkeyPatch, stream: type) -> None:
    monkeypatch.setattr("gramsift._progress.PATIENCE", 0)
    monkeypatch.setattr("sys.stderr", stderr := stream())
    long_call()
    assert re.fullmatch(r"(\rFinding topics \d+%)+\r {17,}\r", stderr.getvalue())


def test_logs_and_other_threads_get_none(monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setattr("gramsift._progress.PATIENCE", 0)
    monkeypatch.setattr("sys.stderr", log := io.StringIO())
    long_call()
    monkeypatch.setattr("sys.stderr", terminal := Terminal())
    with ThreadPoolExecutor() as pool:
        pool.submit(long_call).result()
    assert log.getvalue() == terminal.getvalue() == ""
