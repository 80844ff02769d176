"""Near words, fields, pages, matches and deletion."""

import pandas as pd
import pytest

import gramsift

PAGES = pd.DataFrame(
    {
        "title": ["Branches", "Café", "git", None],
        "body": ["With git, as git says, you can try things out", "Thé and Wi-Fi", "Keeps your files' history", "x"],
    }
)


def test_columns_are_fields() -> None:
    assert gramsift.search(PAGES, "git").row == [2, 0]
    assert gramsift.search(PAGES, "git", field_weight={"title": 0.1}).row == [0, 2]
    assert gramsift.search(PAGES, "git", offset=1).row == [0]
    with pytest.raises(gramsift.OptionError, match="field_weight"):
        gramsift.index(PAGES, field_weight={"name": 2})


def test_matches_index_the_string() -> None:
    index = gramsift.index(PAGES)
    for hits in index.search("cafe wifi", matches=True), index.search(["cafe wifi", None], matches=True)[0]:
        matches = hits[0].matches
        assert matches is not None
        assert [hits[0].text[m.start : m.end] for m in matches] == matches.text == ["Café", "Wi-Fi"]
    assert index.search("wifi")[0].matches is None
    assert index.search("zebra", matches=True).to_arrow().column_names[-1] == "matches"


def test_deleting_ids() -> None:
    index = gramsift.index(PAGES, ids=[10, 20, 30, 40])
    assert gramsift.index([], update=index, delete=30).search("git").id == ["10"]
    assert len(gramsift.index(["new"], ids=[50], update=index, delete=pd.Series([10, 20]))) == 3
    with pytest.raises(gramsift.OptionError, match="no document has the id"):
        gramsift.index([], update=index, delete=["7"])
    with pytest.raises(gramsift.OptionError, match="needs update"):
        gramsift.index(["a"], delete=["1"])
