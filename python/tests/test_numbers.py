"""Numbers as targets."""

import pickle
import random
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy.stats import spearmanr
from sklearn.base import is_regressor
from sklearn.metrics import mean_absolute_error, root_mean_squared_error
from sklearn.model_selection import cross_val_score

import gramsift
from gramsift.sklearn import TextRegressor

pytestmark = pytest.mark.filterwarnings("ignore:.*(duplicate|conflicting|too few)")

WORTH = {"awful": -2.0, "poor": -1.0, "fine": 0.5, "good": 1.0, "superb": 2.0, "the": 0.0, "café": 0.0, "was": 0.0}


def reviews(seed: int, n: int) -> tuple[list[str], list[float]]:
    draw = random.Random(seed)
    words = [draw.sample(sorted(WORTH), 4) for _ in range(n)]
    return [" ".join(w) for w in words], [round(sum(map(WORTH.__getitem__, w)) + draw.gauss(0, 0.3), 1) for w in words]


def test_continuous_labels_give_a_regressor(tmp_path: Path) -> None:
    texts, values = reviews(1, 100)
    model = gramsift.train(texts, values, weights=[0] + [1] * 99)
    assert isinstance(model, gramsift.Regressor)
    assert model.range == (min(values[1:]), max(values[1:]))
    assert model.held_out[0] is None
    assert model.estimate.mae == pytest.approx(mean_absolute_error(values[1:], [n.value for n in model.held_out[1:]]))
    answer = model.predict("the café was superb", explain=True)
    assert answer.low < answer.value < answer.high
    assert answer.explanation.base + sum(w.weight for w in answer.explanation.words) == pytest.approx(
        answer.value, abs=1e-3
    )
    assert [w.text for w in answer.explanation.words] == ["the", "café", "was", "superb"]
    assert model.strongest_terms(1).to_pandas()["term"].tolist() == ["awful", "superb"]

    model.save(tmp_path / "m.model")
    for copy in gramsift.load(tmp_path / "m.model"), pickle.loads(pickle.dumps(model)):
        table = copy.predict(pd.Series(["the café was superb", None])).to_pandas()
        assert table["value"][0] == answer.value
        assert pd.isna(table["value"][1])
    assert isinstance(gramsift.train(texts, values, numeric=False), gramsift.Classifier)
    with pytest.raises(gramsift.DataError, match="row 1: .* is not a number"):
        gramsift.train(["a", "b"], ["1", "two"], numeric=True)


def test_scores_are_those_of_scikit_learn(tmp_path: Path) -> None:
    (texts, values), (later, truths) = reviews(1, 100), reviews(2, 80)
    regressor = TextRegressor().fit(texts, values, sample_weight=2)
    predicted, scores = regressor.predict(later), regressor.model_.evaluate(later, truths, report=tmp_path / "r.html")
    assert scores.mae == pytest.approx(mean_absolute_error(truths, predicted))
    assert scores.rmse == pytest.approx(root_mean_squared_error(truths, predicted))
    assert scores.rank_correlation == pytest.approx(spearmanr(truths, predicted).statistic)
    assert scores.constant_rmse == pytest.approx(root_mean_squared_error(truths, np.full(80, np.mean(values))))
    assert "largest errors" in (tmp_path / "r.html").read_text("utf-8")


def test_regressor_is_an_estimator() -> None:
    texts, values = reviews(1, 100)
    assert is_regressor(TextRegressor())
    assert cross_val_score(TextRegressor(), texts, np.round(values).astype(int), cv=2).min() > 0.6
    assert TextRegressor().fit(texts, values).predict([]).shape == (0,)
    with pytest.raises(ValueError, match="NaN"):
        TextRegressor().fit(["a", "b"], [1, np.nan])
