"""Writes the commonest words of each language of the wordfreq package, as FOLDER/TAG.tsv.

usage: python wordfreq_lists.py FOLDER
"""

import importlib.metadata
import itertools
import pathlib
import sys
from collections.abc import Iterator

VERSION = "3.1.1"
WORDS = 350_000
TAGS = {"fil": "tl", "zh": "zh-Hans"}
# The list of sh mixes Bosnian, Croatian and Serbian, and that of ko holds morphemes.
LEFT_OUT = {"sh", "ko"}


def lines(bands: list[list[str]]) -> Iterator[str]:
    """Yields each word with its count in a billion. Band n holds those at -n centibels."""
    for centibels, band in enumerate(bands):
        for word in band:
            yield f"{word}\t{round(1e9 * 10 ** (-centibels / 100))}\n"


def main() -> None:
    installed = [d.version for d in importlib.metadata.distributions(name="wordfreq")]
    if installed[:1] != [VERSION]:
        sys.exit(
            f"the models need wordfreq {VERSION}: {sys.executable} -m pip install wordfreq=={VERSION}"
        )
    wordfreq = importlib.import_module("wordfreq")
    folder = pathlib.Path(sys.argv[1])
    folder.mkdir(parents=True)
    for language, path in wordfreq.available_languages().items():
        if language not in LEFT_OUT:
            text = "".join(itertools.islice(lines(wordfreq.read_cBpack(path)), WORDS))
            (folder / f"{TAGS.get(language, language)}.tsv").write_text(text, "utf-8")


if __name__ == "__main__":
    main()
