"""Detect languages, classify texts, and search them, by driving the gramsift binary.

>>> import gramsift
>>> gramsift.detect("Wo ist der Bahnhof?").language
'de'

`gramsift.sklearn` has the estimators for scikit-learn. docs/python.md is the manual.
"""

from ._child import binary_path
from ._classify import Candidate, Classifier, Explanation, Prediction, Term, Word
from ._compare import Comparison, Difference, Disagreement, compare
from ._detect import Detection, Detector, Language, Share, Span, train_languages
from ._errors import DataError, Error, GramsiftWarning, ModelFileError, OptionError, ProcessError, UnknownOptionError
from ._evaluation import Bin, Confusion, Evaluation, LabelScores
from ._folds import HeldOut, Suspect
from ._load import load
from ._model import Model
from ._regress import Number, NumberExplanation, NumberScores, Regressor
from ._results import Lists, Results
from ._search import Hit, Index, MatchedWord, index, search
from ._similar import Member, Pair, dedupe, match
from ._topics import Topic, Topics, topics
from ._train import pick, train
from ._vectorize import GroupKeyword, Keyword, Vectorizer, fit_vectorizer, keywords

detector = Detector(None, {})
"""The built-in detector."""
detect = detector.detect
languages = detector.languages

__all__ = [
    "Bin",
    "Candidate",
    "Classifier",
    "Comparison",
    "Confusion",
    "DataError",
    "Detection",
    "Detector",
    "Difference",
    "Disagreement",
    "Error",
    "Evaluation",
    "Explanation",
    "GramsiftWarning",
    "GroupKeyword",
    "HeldOut",
    "Hit",
    "Index",
    "Keyword",
    "LabelScores",
    "Language",
    "Lists",
    "MatchedWord",
    "Member",
    "Model",
    "ModelFileError",
    "Number",
    "NumberExplanation",
    "NumberScores",
    "OptionError",
    "Pair",
    "Prediction",
    "ProcessError",
    "Regressor",
    "Results",
    "Share",
    "Span",
    "Suspect",
    "Term",
    "Topic",
    "Topics",
    "UnknownOptionError",
    "Vectorizer",
    "Word",
    "binary_path",
    "compare",
    "dedupe",
    "detect",
    "detector",
    "fit_vectorizer",
    "index",
    "keywords",
    "languages",
    "load",
    "match",
    "pick",
    "search",
    "topics",
    "train",
    "train_languages",
]
