"""Trains a cascade on a user's labels."""

import math
from collections.abc import Sequence
from random import Random

import numpy as np

from classifiers.cascade.model import CascadeClassifier, Labels
from classifiers.cascade.rules import Exit, Rules
from classifiers.corpora import is_validation
from classifiers.fast.model import FastClassifier
from classifiers.starter import starter_folder, starter_languages
from classifiers.storage import load_model
from classifiers.stored_terms import shared_matcher
from classifiers.transformer import hub
from classifiers.transformer.adapter import Adapter
from classifiers.transformer.lessons import Lesson, marked_by_hits
from classifiers.transformer.loop import Schedule
from classifiers.transformer.teaching import teach
from classifiers.transformer.written import written_lessons
from classifiers.values import CATEGORIES, Example, ModelError, Progress
from lexicon.starter import LANGUAGES

_MULTILINGUAL_ENCODER = "google-bert/bert-base-multilingual-cased"
# With fewer held-out posts of either class, a new calibration would be worse than the old one.
_LEAST_TO_CALIBRATE = 40
# Small sets are gone through more often, up to about this many posts in all.
_POSTS_SEEN = 3000
_MOST_REPLAYED = 600


def train_cascade(model: CascadeClassifier, examples: list[Example], progress: Progress | None) -> None:
    start = _starting_model(model)
    encoder = start.adapter_.encoder if start else model.encoder or _MULTILINGUAL_ENCODER
    folder = hub.fetch(encoder, start.adapter_.revision if start else None, progress)
    training, held_out = _split(examples)
    texts, labels, categories = zip(*training, strict=True)
    fast = FastClassifier(model.language, start.fast_ if start else None).fit(texts, labels, categories)

    lessons = _lessons(training, fast, start)
    epochs = min(10, max(2, round(_POSTS_SEEN / len(lessons))))
    warmup_steps = math.ceil(len(lessons) * epochs / 16 / 10)
    schedule = Schedule(epochs, 8, 2e-4 if start else 1e-3, warmup_steps, batches_per_step=2)
    weights = teach(folder, lessons, schedule, start.adapter_.weights if start else None, progress)
    if start and not held_out:
        # A few labels are soon learnt by heart. Stopping halfway forgets less.
        weights = {name: (start.adapter_.weights[name] + new) / 2 for name, new in weights.items()}

    heads = sum(name.endswith("outputs.bias") for name in weights)
    rules = start.rules_ if start else Rules([Exit()] * heads)
    # The gate must stay below what these labels call offensive.
    offensive = fast.predict_proba([example.text for example in examples if example.offensive])[:, 1]
    rules = rules._replace(gate=min(rules.gate, float(np.quantile(offensive, 0.02))))
    model.assemble(fast, Adapter(encoder, hub.revision_of(folder), weights), rules, _labels(training, start))
    model.prepare(progress)
    if held_out:
        margins = model.survey([example.text for example in held_out]).margins
        model.follow(rules.calibrated(margins, [example.offensive for example in held_out]))


def _starting_model(model: CascadeClassifier) -> CascadeClassifier | None:
    start: object = model.start
    if start is None and (model.encoder or model.language not in starter_languages("default")):
        return None
    start = start or load_model(starter_folder("default", model.language))
    if not isinstance(start, CascadeClassifier) or start.language != model.language:
        raise ModelError(
            f"The recipe 'default' can start only from its own kind of model for {model.language!r}."
        )
    if model.encoder:
        raise ModelError("A model that starts from another keeps its encoder; name only one of the two.")
    return start


def _split(examples: list[Example]) -> tuple[list[Example], list[Example]]:
    held_out = [example for example in examples if is_validation(example.text)][:1000]
    training = [example for example in examples if not is_validation(example.text)]
    for part in (held_out, training):
        offensive = sum(example.offensive for example in part)
        if min(offensive, len(part) - offensive) < _LEAST_TO_CALIBRATE:
            return examples, []
    return training, held_out


def _lessons(
    examples: Sequence[Example], fast: FastClassifier, start: CascadeClassifier | None
) -> list[Lesson]:
    matcher = shared_matcher(fast.terms_, fast.language)
    lessons = [
        Lesson(matcher.reveal(text).text, {"offensive": float(offensive)}, category if offensive else None)
        for text, offensive, category in examples
    ]
    if start is None:
        return [marked_by_hits(lesson, matcher) for lesson in lessons]
    # A site's posts rarely show identity statements or polite hate, so those are rehearsed beside them.
    written = written_lessons(fast.language, 1, 3) if fast.language in LANGUAGES else []
    return lessons + Random(0).sample(written, min(len(written), len(lessons), _MOST_REPLAYED))


def _labels(examples: Sequence[Example], start: CascadeClassifier | None) -> Labels:
    seen = {example.category for example in examples if example.offensive}
    seen |= set(start.labels_.categories if start else ())
    return Labels([name for name in CATEGORIES if name in seen], start.labels_.attributes if start else [])
