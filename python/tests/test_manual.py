import doctest
import re
import shutil

import pytest


@pytest.mark.parametrize("page", ["README.md", "docs/python.md", "docs/scikit-learn.md"])
def test_examples_print_what_they_show(page, checkout, tmp_path, monkeypatch):
    shutil.copytree(checkout / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"```pycon\n(.*?)```", (checkout / page).read_text("utf-8"), re.DOTALL)
    examples = doctest.DocTestParser().get_doctest("\n".join(blocks), {}, page, page, 0)
    outcome = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE).run(examples)
    assert outcome.attempted > 0 and outcome.failed == 0
