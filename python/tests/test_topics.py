"""Topics, and training with unlabelled texts, beside the command."""

import csv
import subprocess
from pathlib import Path

import pytest

import gramsift

EXAMPLES = Path(__file__).parents[2] / "examples"


def column(path: Path, name: str) -> list[str]:
    with open(path, newline="", encoding="utf-8-sig") as file:
        return [row[name] for row in csv.DictReader(file)]


def test_topics_are_the_commands(tmp_path: Path) -> None:
    pile, out = EXAMPLES / "messages.csv", tmp_path / "out.csv"
    subprocess.run([gramsift.binary_path(), "topics", pile, "-n", "4", "-o", out], check=True)
    with pytest.warns(gramsift.GramsiftWarning, match="no topic: 1 of"):
        found = gramsift.topics([*column(pile, "text"), None], 4, report=tmp_path / "topics.html")
    assert found.of == [*map(int, column(out, "topic")), None]
    assert [topic.size for topic in found.topics] == [found.of.count(number) for number in (1, 2, 3, 4)]
    assert found.topics[0].phrases[0] in (tmp_path / "topics.html").read_text(encoding="utf-8")
    with pytest.raises(gramsift.OptionError, match="n must be from 2"):
        gramsift.topics(["a b", "a c"], 1)


def test_a_pile_gives_the_commands_model(tmp_path: Path) -> None:
    done, pile, path = EXAMPLES / "messages-labelled.csv", EXAMPLES / "messages.csv", tmp_path / "command.model"
    subprocess.run([gramsift.binary_path(), "train", done, "--unlabelled", pile, "-o", path], check=True)
    texts, labels = column(done, "text"), column(done, "label")
    gramsift.train(texts, labels, unlabelled=[None, *column(pile, "text")]).save(tmp_path / "python.model")
    assert (tmp_path / "python.model").read_bytes() == path.read_bytes()
    assert b"600 unlabelled texts" in path.read_bytes()
    with pytest.raises(gramsift.OptionError, match="not a path"):
        gramsift.train(texts, labels, unlabelled=str(pile))
