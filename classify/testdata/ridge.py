"""Fit scikit-learn's Ridge to the examples on standard input, and print its answers to them."""

import json
import sys

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import Ridge

COST = 1.5

rows = json.load(sys.stdin)
terms = TfidfVectorizer(analyzer=str.split).fit_transform([r["Text"] for r in rows])
features = np.hstack([terms.toarray(), np.ones((len(rows), 1))])
values = np.array([r["Value"] for r in rows])
ridge = Ridge(alpha=1 / (2 * COST), fit_intercept=False)
answers = ridge.fit(features, values - values.mean()).predict(features) + values.mean()
json.dump(answers.clip(values.min(), values.max()).tolist(), sys.stdout)
