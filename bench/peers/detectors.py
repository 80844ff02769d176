"""Runs a language detector that is a Python package.

usage: detectors.py eldc|heliport|py3langid [languages|time]

It prints a tag for each line of its input, or the tags that it knows, or the CPU seconds that
its calls take on lines that are already in memory.
"""

import functools
import importlib
import importlib.resources
import sys
import time
from collections.abc import Callable

Detector = tuple[Callable[[str], str], list[str]]

# The languages that gramsift answers by their macrolanguage.
BROADER = {
    "ayr": "ay",
    "cmn": "zh",
    "dik": "din",
    "diq": "zza",
    "gaz": "om",
    "pbt": "ps",
    "twi": "ak",
}


def eldc() -> Detector:
    package = importlib.import_module("eldc")
    package.init()
    return package.detect, list(package.LANGUAGES)


def heliport() -> Detector:
    thresholds = (
        importlib.resources.files("heliport") / "confidenceThresholds"
    ).read_text()
    # It has one code for Bosnian, Croatian and Serbian, and one for Malay and Indonesian.
    codes = [code for code in thresholds.split()[::2] if code not in {"hbs", "msa"}]
    identifier = importlib.import_module("heliport").Identifier()
    return functools.partial(identifier.identify, ignore_confidence=True), codes


def py3langid() -> Detector:
    module = importlib.import_module("py3langid.langid")
    identifier = module.LanguageIdentifier.from_model_file(module.MODEL_FILE)
    return lambda text: identifier.classify(text)[0], identifier.labels


@functools.cache
def tag_of(code: str) -> str:
    if len(code) == 2:
        return code
    return BROADER.get(code) or str(
        importlib.import_module("langcodes").standardize_tag(code)
    )


def main() -> None:
    detect, codes = {"eldc": eldc, "heliport": heliport, "py3langid": py3langid}[
        sys.argv[1]
    ]()
    if sys.argv[2:] == ["languages"]:
        print(*map(tag_of, codes))
        return
    texts = sys.stdin.buffer.read().decode().split("\n")[:-1]
    start = time.process_time()
    answers = list(map(detect, texts))
    seconds = time.process_time() - start
    print(seconds if sys.argv[2:] == ["time"] else "\n".join(map(tag_of, answers)))


if __name__ == "__main__":
    main()
