"""Training classifiers, and choosing what to label."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping
from typing import Any, Literal, overload

from ._classify import Classifier
from ._errors import OptionError, UnknownOptionError, warn
from ._evaluation import evaluation_of
from ._examples import Examples, read_groups, read_weights
from ._folds import Folds
from ._labels import Labels
from ._model import call, keywords_of, stored_of
from ._pool import Stored
from ._regress import Regressor
from ._texts import Texts


@overload
def train(texts: Iterable[Any], labels: Iterable[Any], *, numeric: Literal[True], **options: Any) -> Regressor: ...
@overload
def train(texts: Iterable[Any], labels: Iterable[Any], **options: Any) -> Classifier: ...
def train(
    texts: Iterable[Any],
    labels: Iterable[Any],
    *,
    weights: Iterable[float] | None = None,
    groups: Iterable[Any] | None = None,
    validation: tuple[Iterable[Any], Iterable[Any]] | None = None,
    unlabelled: Iterable[Any] | None = None,
    update: Classifier | None = None,
    label_separator: str | None = None,
    skip_unlabelled: bool = False,
    **options: Any,
) -> Classifier | Regressor:
    """Train a classifier. It needs no tuning: cross-validation chooses the settings.

    With `numeric=True`, or labels that are plainly continuous, it learns a number and returns a `Regressor`.

    Args:
        labels: A label for each text. For several, a list for each, or a table with a column of 1 and 0 a label.
        weights: How many times each text counts. Those with 0 are left out.
        groups: A value for each text, such as its author. Cross-validation keeps equal ones together.
        validation: Other texts and their labels, such as later ones, to make the `estimate` on.
        unlabelled: More texts, without labels, to learn from when the examples are few.
        update: A naive Bayes model to add the examples to. It stays as it is.
        label_separator: What parts several labels in one string, such as "|".
        skip_unlabelled: Pass over the rows whose label is null or empty.
        options: The other flags of `gramsift train`, such as `algorithm="nb"`,
            `class_weight="balanced"`, `max_size="2MB"`, `stream=True` or `vectors=PATH`.
    """
    stored_of(update, Classifier, "update")
    names = Labels(update._labels if update else None, separator=label_separator)
    column = update._read(texts) if update else Texts(texts)
    rows = names.read(column, labels, skip_unlabelled=skip_unlabelled)
    examples = Examples(column, rows, read_weights(column, weights, "weights"), read_groups(column, groups))
    options["unlabelled"] = unlabelled
    model: Classifier | Regressor = train_on(examples, names, options, validation, update, skip_unlabelled)
    return model


def train_on(
    examples: Examples,
    labels: Labels,
    options: Mapping[str, Any],
    validation: Any = None,
    base: Classifier | None = None,
    skip_unlabelled: bool = False,
) -> Any:
    for name, attribute in ("predictions", "held_out"), ("suspects", "suspects"):
        if name in options:
            raise UnknownOptionError(f"there is no option {name!r}; a trained model has them as its {attribute}")
    texts, data = examples.send()
    data["columns"] = {"text": texts.columns, "labels": labels.columns, "labelSeparator": labels.separator}
    scored = Labels(labels)  # Those of validation may be more.
    if validation is not None:
        if not isinstance(validation, tuple | list) or len(validation) != 2 or isinstance(validation[0], str):
            raise OptionError("validation must be a pair of columns, as in validation=(texts, labels)")
        later = Texts(validation[0], "validation[0]", texts.columns)
        later, sent = Examples(later, scored.read(later, validation[1], "validation[1]", skip_unlabelled)).send()
        data["validation"] = {**sent, "texts": later.items}
    options = dict(options)
    if (pile := options.pop("unlabelled", None)) is not None:
        if isinstance(pile, str | os.PathLike):
            raise OptionError("unlabelled takes the texts, not a path or one text; give a list or a column")
        data["unlabelled"] = Texts(pile, "unlabelled", texts.columns).items
    stored, options = Stored(), labels.name_keys(options)
    value, frames = call(
        "train", texts, options, base._stored if base else None, stored, data=data, own=keywords_of(train)
    )
    if base is None:  # A file leaves out the usual name, "text".
        value["facts"]["text_columns"] = texts.columns
    if value["seen"]:
        warn(f"{value['seen']} of the texts of validation are also trained on, and so are not scored", "duplicates")
    if value["facts"]["numeric"]:
        regressor = Regressor(stored, value["facts"])
        regressor._note_training(value["number_validation"], frames[0], examples.rows(), len(examples.labels))
        return regressor
    model = Classifier(stored, value["facts"], labels)
    if value["estimate"] is not None:
        model.estimate = evaluation_of(value["estimate"], scored)
        model._folds = Folds(examples, value["suspects"] or [], frames[0])
    return model


def pick(
    texts: Iterable[Any],
    n: int = 50,
    *,
    model: Classifier | None = None,
    labelled: Iterable[Any] = (),
    threads: int | None = None,
) -> list[int]:
    """Return the places of up to n texts that are most worth labelling next, the best first.

    Args:
        model: Choose among the texts that it doubts. Without one, the sample is varied and typical.
        labelled: The texts that have a label already, whose near-copies are passed over.
    """
    stored = stored_of(model, Classifier, "model")
    first = model._read(texts) if model else Texts(texts)
    both = Texts(first.items + Texts(labelled, "labelled", first.columns).items)
    return list(call("pick", both, {"n": n, "threads": threads}, stored, data=len(first))[0] or ())
