"""Estimators for scikit-learn, which take raw texts."""

from importlib.util import find_spec

if find_spec("sklearn") is None:
    raise ModuleNotFoundError("gramsift.sklearn needs scikit-learn; install gramsift with its extra [sklearn]")

from ._classifier import TextClassifier
from ._regressor import TextRegressor
from ._vectorizer import TfidfVectorizer

__all__ = ["TextClassifier", "TextRegressor", "TfidfVectorizer"]
