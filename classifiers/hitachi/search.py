"""The random search for the sampling bounds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from classifiers.evaluation.metrics import macro_f1
from classifiers.hitachi.members import word_regression
from classifiers.hitachi.sampling import Pool
from classifiers.hitachi.values import PAPER_BOUNDS, TRIALS, Bounds
from classifiers.recipes import check_examples
from classifiers.values import Example, ModelError, Progress

_MOST_TRIALS = 1000
# A linear model on this many posts judges a trial in about a second, where BERT would take hours.
POSTS_PER_TRIAL = 20_000


class Trial(NamedTuple):
    bounds: Bounds
    posts: int
    macro_f1: float


def search_bounds(
    pool: Pool,
    validation: Sequence[Example],
    count: int = TRIALS,
    seed: int = 0,
    progress: Progress | None = None,
) -> list[Trial]:
    """Try `count` bounds, the paper's and random ones; the best on the validation set comes first."""
    if not 1 <= count <= _MOST_TRIALS:
        raise ModelError(f"The search takes from 1 to {_MOST_TRIALS} trials, not {count}.")
    try:
        check_examples(validation)
    except ModelError as error:
        raise ModelError(f"The validation set cannot be used. {error}") from error
    texts, truth = [each.text for each in validation], [each.offensive for each in validation]
    trials, refusals = [], []
    candidates = _candidates(pool, count, seed)
    for done, bounds in enumerate(candidates, start=1):
        try:
            drawn = pool.sample(bounds, seed)
        except ModelError as error:
            refusals.append(error)
        else:
            model = word_regression().fit(drawn.texts[:POSTS_PER_TRIAL], drawn.y[:POSTS_PER_TRIAL])
            trials.append(Trial(bounds, len(drawn.y), macro_f1(truth, model.predict(texts))))
        if progress:
            progress(done, len(candidates), "Searching for the bounds")
    if not trials:
        raise refusals[0]
    return sorted(trials, key=lambda trial: -trial.macro_f1)


def _candidates(pool: Pool, count: int, seed: int) -> list[Bounds]:
    # Bounds are deviations that occur, since each committee disagrees on a scale of its own.
    if not len(pool.deviations):
        return [PAPER_BOUNDS]
    pairs = np.sort(np.random.default_rng(seed).choice(pool.deviations, (count - 1, 2))) * 1000
    drawn = (Bounds(int(low) / 1000, int(np.ceil(high)) / 1000) for low, high in pairs)
    return list(dict.fromkeys([PAPER_BOUNDS, *drawn]))
