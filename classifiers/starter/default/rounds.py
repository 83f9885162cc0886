"""The shipped adapters are trained in rounds, each one pass over a fresh sample of the data."""

from pathlib import Path
from random import Random
from typing import Any

from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from classifiers.starter.default import english, german
from classifiers.stored_terms import shared_matcher, training_terms
from classifiers.transformer import hub
from classifiers.transformer.lessons import Lesson
from classifiers.transformer.loop import Schedule
from classifiers.transformer.teaching import teach
from classifiers.transformer.written import written_lessons
from classifiers.values import Progress

ENCODERS = {
    "en": ("unitary/toxic-bert", "4d6c22e74ba2fdd26bc4f7238f50766b045a0d94"),
    "de": ("deepset/gbert-base", "d50cb1df9660ff2de1af8a5362d322b3d5a1a28a"),
}
LEARNING_RATES = {"en": (6e-4, 4e-4), "de": (6e-4, 5e-4, 3e-4)}


def train_rounds(
    data: Path, language: str, work: Path, rounds: int, progress: Progress
) -> dict[str, NDArray[Any]]:
    """The weights after so many rounds. Whatever the folder `work` already holds is not done again."""
    folder, weights = hub.fetch(*ENCODERS[language], progress), {}
    for number, rate in enumerate(LEARNING_RATES[language][:rounds]):
        result = work / f"{language}-{number}.safetensors"
        if not result.exists():
            lessons = round_lessons(data, language, folder, number)
            schedule = Schedule(1, 16, rate, 40, weight_decay=0.01, batches_per_step=2, seed=number)
            save_file(
                teach(folder, lessons, schedule, weights, progress, result.with_suffix(".checkpoint")), result
            )
        weights = load_file(result)
    return weights


def round_lessons(data: Path, language: str, folder: Path, number: int) -> list[Lesson]:
    random = Random(number)
    corpora = (english if language == "en" else german).corpus_lessons(data, random)
    lessons = [lesson for corpus in corpora.values() for lesson in corpus]
    lessons += written_lessons(language, fills=3, seed=number)
    if language == "de":
        lessons = [_marked_by_hits(lesson, language) for lesson in lessons]
    return lessons


def _marked_by_hits(lesson: Lesson, language: str) -> Lesson:
    """Where no corpus marks the offensive words, the lexicon's hits in an offensive text stand in."""
    hits = shared_matcher(training_terms(language), language).find(lesson.text) if lesson.offensive else []
    offsets = frozenset(offset for hit in hits if hit.score >= 0.5 for offset in range(hit.start, hit.end))
    return lesson._replace(offsets=offsets or None)
