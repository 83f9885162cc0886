"""Evaluates a model, or a recipe, on a file of labelled posts."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice
from typing import Any

import numpy as np

from classifiers import recipes
from classifiers.evaluation.errors import sort_errors
from classifiers.evaluation.tables import Evaluation
from classifiers.evaluation.trainable import Trainable
from classifiers.evaluation.validation import Predictions, cross_validate, hold_out
from classifiers.evaluation.values import Mistake
from classifiers.quality.seen import seen_in_training
from classifiers.values import Example, ModelError, Progress
from moderation.scoring.examples import BATCH, LabelledFile
from moderation.scoring.scorer import Scorer

SHIPPED = ("default", "fast")


def evaluate_model(
    file: LabelledFile, scorer: Scorer, language: str | None, ratios: bool, progress: Progress
) -> Evaluation:
    """Judges the verdicts that `flagdesk score` gives."""
    columns: list[tuple[bool, bool, float]] = []
    mistakes: list[Mistake] = []
    unscored: Counter[str] = Counter()
    posts, seen = iter(file), 0
    while batch := list(islice(posts, BATCH)):
        verdicts = scorer.score([post.text for post in batch], [language or post.language for post in batch])
        by_shipped = []
        for post, verdict in zip(batch, verdicts, strict=True):
            if not (verdict.assessment and verdict.version):
                unscored[verdict.language] += 1
                continue
            score, flagged = verdict.assessment.score, bool(verdict.hold_reason)
            columns.append((post.offensive, flagged, score))
            if flagged != post.offensive:
                mistakes.append(Mistake(post.id, post.text, verdict.language, score, flagged))
            if verdict.version.name in SHIPPED or verdict.version.recipe == "default":
                by_shipped.append(post.text)
        seen += int(seen_in_training(by_shipped).sum())
        progress(len(columns) + unscored.total(), len(file), "Scoring")
    notes = _notes(file, seen)
    if unscored:
        notes.append(
            f"Left out {unscored.total():,} of the posts, for want of a model for their language "
            f"({', '.join(sorted(unscored))}). If that is not their language, give --language."
        )
    if not columns:
        raise ModelError(notes[-1])
    found = Predictions(np.arange(len(columns)), *map(np.array, zip(*columns, strict=True)))
    models = ", ".join(sorted(str(version) for version in scorer.versions.values() if version))
    by_ratio = found.metrics_by_ratio() if ratios else {}
    return Evaluation(
        f"Model {models} on {file.name}", found.metrics(), sort_errors(mistakes), by_ratio, notes
    )


def evaluate_recipe(
    file: LabelledFile,
    recipe: str,
    language: str,
    options: Mapping[str, Any],
    folds: int | None,
    ratios: bool,
    progress: Progress,
) -> Evaluation:
    """By cross-validation; without `folds`, on one hold-out."""
    posts = list(file.in_language(language))
    recipes.check_examples([Example(post.text, post.offensive) for post in posts])
    texts, y = [post.text for post in posts], [post.offensive for post in posts]
    model = Trainable(lambda examples: recipes.train(recipe, examples, language, **options))
    if folds is None:
        found, protocol = hold_out(model, texts, y), "trained on four fifths and tested on the rest"
    else:
        found, protocol = (
            cross_validate(model, texts, y, folds, progress=progress),
            f"{folds}-fold cross-validation",
        )
    mistakes = [
        Mistake(posts[row].id, texts[row], language, float(score), bool(flagged))
        for row, truth, flagged, score in zip(*found, strict=True)
        if flagged != truth
    ]
    from_shipped = "start" in options or (recipe == "default" and "encoder" not in options)
    notes = _notes(file, int(seen_in_training(texts).sum()) if from_shipped else 0)
    if others := len(file) - len(posts):
        notes.append(f"Left out {others:,} of the posts, for being in another language than {language!r}.")
    by_ratio = found.metrics_by_ratio() if ratios else {}
    title = f"Recipe {recipe} on {file.name}, {protocol}"
    return Evaluation(title, found.metrics(), sort_errors(mistakes), by_ratio, notes)


def _notes(file: LabelledFile, seen: int) -> list[str]:
    notes = (
        [f"Left out {file.unlabelled:,} of the rows, for want of a text or a label."]
        if file.unlabelled
        else []
    )
    if seen:
        notes.append(
            f"The shipped models' training files hold {seen:,} of these posts, "
            "so expect lower figures on new ones."
        )
    return notes
