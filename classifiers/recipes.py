"""The ways to train a model, by name. A recipe's libraries are imported only when it runs."""

import inspect
from collections.abc import Iterable, Sequence
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any

from classifiers.values import Example, ModelError, Progress
from lexicon.messages import translated

if TYPE_CHECKING:
    from classifiers.base import TextClassifier

# Each is called as `train(examples, language, progress, **options)`; `progress` is never None.
RECIPES = {
    "default": "classifiers.cascade.recipe:train",
    "fast": "classifiers.fast.recipe:train",
    "haua": "classifiers.haua.recipe:train",
    "hitachi": "classifiers.hitachi.recipe:train",
}

MIN_EXAMPLES_PER_CLASS = 5


def train(
    recipe: str, examples: Iterable[Example], language: str, progress: Progress | None = None, **options: Any
) -> "TextClassifier":
    if recipe not in RECIPES:
        raise ModelError(f"There is no recipe {recipe!r}. Choose one of: {', '.join(sorted(RECIPES))}.")
    examples = list(examples)
    check_examples(examples)
    run = resolve_name(RECIPES[recipe])
    arguments = (examples, language, progress or (lambda done, total, step: None))
    try:
        inspect.signature(run).bind(*arguments, **options)
    except TypeError as error:
        raise ModelError(f"These options do not suit the recipe {recipe!r}: {error}.") from error
    return run(*arguments, **options)


def check_examples(examples: Sequence[Example]) -> None:
    """Raise ModelError unless there are enough examples of both classes to learn from."""
    offensive = sum(example.offensive for example in examples)
    other = len(examples) - offensive
    if not examples:
        raise ModelError(translated("There are no labelled posts to train on."))
    if not offensive or not other:
        label = translated("offensive") if offensive else translated("not offensive")
        raise ModelError(
            translated(
                "The labels have only one class: every post is {label}. Training needs both.", label=label
            )
        )
    if min(offensive, other) < MIN_EXAMPLES_PER_CLASS:
        raise ModelError(
            translated(
                "Too few labelled posts: {offensive} offensive and {other} not offensive. "
                "Training needs at least {least} of each.",
                offensive=offensive,
                other=other,
                least=MIN_EXAMPLES_PER_CLASS,
            )
        )
