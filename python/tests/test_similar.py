import pytest

import gramsift


def test_match_and_dedupe():
    pairs = gramsift.match(["ACME Corp.", None, "Apple Inc"], [None, "Apple", "Acme Corporation"], min_score=0.2)
    assert [(pair.left, pair.right) for pair in pairs] == [(0, 2), (2, 1)]
    groups = gramsift.dedupe(["Acme Corporation", None, "Apple", "ACME corporation.", None])
    assert groups.to_dict() == {"group": [1, 2, 3, 1, 4], "is_first": [True, True, True, False, True]}
    with pytest.raises(gramsift.OptionError, match="min_score"):
        gramsift.dedupe(["a"], min_score=0)
    assert gramsift.match([], []) == [] and gramsift.dedupe([]) == []
