"""The shipped adapters are trained in rounds, each one pass over a fresh sample of the data."""

from pathlib import Path
from random import Random
from typing import Any

from numpy.typing import NDArray
from safetensors.numpy import load_file, save_file

from classifiers.corpora import keys_of_test_texts, text_key
from classifiers.starter.default import english, german
from classifiers.starter.default.encoders import ENCODERS
from classifiers.starter.default.variation import varied
from classifiers.stored_terms import shared_matcher, training_terms
from classifiers.transformer import hub
from classifiers.transformer.lessons import Lesson, marked_by_hits
from classifiers.transformer.loop import Schedule
from classifiers.transformer.teaching import teach
from classifiers.transformer.written import written_lessons
from classifiers.values import Progress

LEARNING_RATES = {"en": (6e-4, 5e-4), "de": (6e-4, 5e-4, 4e-4)}
_CHOICE_FILLS = 36


def train_rounds(data: Path, language: str, work: Path, progress: Progress) -> dict[str, NDArray[Any]]:
    """The weights after the last round. Whatever the folder `work` already holds is not done again."""
    folder = hub.fetch(*ENCODERS[language], progress)
    weights: dict[str, NDArray[Any]] = {}
    for number, rate in enumerate(LEARNING_RATES[language]):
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
    """The last round adds the lines with choices, misspellings, and labels for all attributes."""
    random, is_last = Random(number), number == len(LEARNING_RATES[language]) - 1
    matcher = shared_matcher(training_terms(language), language)
    corpora = (english if language == "en" else german).corpus_lessons(data, random)
    written = written_lessons(language, 3, _CHOICE_FILLS if is_last else 0, seed=number)
    if is_last:
        written = [each._replace(text=matcher.reveal(each.text).text) for each in varied(written, random)]
    lessons = [lesson for corpus in corpora.values() for lesson in corpus]
    lessons += [lesson for lesson in written if text_key(lesson.text) not in keys_of_test_texts(data)]
    if language == "en":
        return english.with_attributes(lessons, folder, random) if is_last else lessons
    lessons = [marked_by_hits(lesson, matcher) for lesson in lessons]
    return [german.with_attributes(lesson, matcher) for lesson in lessons] if is_last else lessons
