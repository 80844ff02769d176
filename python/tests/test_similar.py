import subprocess

import pandas as pd
import pytest

import gramsift


def test_match_and_dedupe():
    pairs = gramsift.match(["ACME Corp.", None, "Apple Inc"], [None, "Apple", "Acme Corporation"], min_score=0.2)
    assert [(pair.left, pair.right) for pair in pairs] == [(0, 2), (2, 1)]
    groups = gramsift.dedupe(["Acme Corporation", None, "Apple", "ACME corporation.", None])
    assert groups.group == [1, 2, 3, 1, 4] and groups.is_first == [True, True, True, False, True]
    with pytest.raises(gramsift.OptionError, match="min_score"):
        gramsift.dedupe(["a"], min_score=0)
    assert gramsift.match([], []) == [] and gramsift.dedupe([]) == []


def test_only_copies_are_not_kept():
    names = ["Acme Corp", "ACME corp.", "Acme Corporation", "$100", "€100"]
    found = gramsift.dedupe(names)
    assert found.group == [1, 1, 1, 2, 3] and found.keep == [True, False, True, True, True]
    assert gramsift.dedupe(names, min_score=0.9).keep == [True, False, False, True, True]
    with pytest.raises(gramsift.OptionError, match="min_score drops groups, and min_overlap"):
        gramsift.dedupe(names, min_score=0.9, min_overlap=0.9)


def test_tables_get_the_commands_answers(tmp_path):
    frame = pd.DataFrame(
        {
            "name": ["Night Patrol", "Night Patrol", "Nigth Patrol", "Night Patrol", None],
            "season": [1, 2, 1, 1, 3],
            "zip": [10, 10, 10, 20, 20],
        },
        index=list("abcde"),
    )
    frame.to_csv(tmp_path / "in.csv", index=False)
    flags = ["--text-column=name", "--text-column=season", "--same=zip", "-o", tmp_path / "out.csv"]
    subprocess.run([gramsift.binary_path(), "dedupe", tmp_path / "in.csv", *flags], check=True)
    wanted, found = pd.read_csv(tmp_path / "out.csv"), gramsift.dedupe(frame[["name", "season"]], same=frame["zip"])
    assert found.group == list(wanted["group"]) == [1, 2, 1, 3, 4] and found.score == list(wanted["score"])
    assert list(found.to_pandas().index) == list("abcde")


def test_same_in_match():
    pairs = gramsift.match(["Acme", "Acme"], ["Acme Ltd", "Acme"], same=(["N1", "W3"], ["n1", "E2"]))
    assert [(pair.left, pair.right) for pair in pairs] == [(0, 0)]
    with pytest.raises(gramsift.OptionError, match="not their name"):
        gramsift.dedupe(["Acme"], same="zip")
    with pytest.raises(gramsift.DataError, match="texts has 1 rows, and same has 2"):
        gramsift.dedupe(["Acme"], same=[1, 2])
