"""Labelled posts that any classifier can learn: offensive ones hold a made-up insult."""

import random

from classifiers.values import Example

INSULTS = {"grumblewort": "insult", "snarkfiddle": "threat"}
WORDS = ["today", "the", "garden", "coffee", "we", "train", "music", "saw", "a", "little", "house", "blue"]


def toy_examples(count=120, seed=0):
    rng = random.Random(seed)
    examples = []
    for number in range(count):
        words = rng.choices(WORDS, k=6)
        insult = rng.choice(list(INSULTS)) if number % 3 == 0 else None
        words.insert(rng.randrange(6), insult or rng.choice(WORDS))
        examples.append(Example(" ".join(words), bool(insult), INSULTS.get(insult)))
    return examples


def toy_columns(count=120, seed=0):
    """Texts, labels and categories."""
    return [list(column) for column in zip(*toy_examples(count, seed), strict=True)]
