"""The written sentences as lessons: identity statements, polite hate, threats and their look-alikes."""

from classifiers.corpora import is_validation
from classifiers.starter.sentences import Sentence, written_sentences
from classifiers.transformer.lessons import Lesson
from classifiers.values import Example


def written_lessons(language: str, fills: int, choice_fills: int, seed: int = 0) -> list[Lesson]:
    """A tenth of the lines is never trained on, and is left for checks."""
    sentences = [each for each in written_sentences(language, fills, seed) if "[" not in each.line]
    if choice_fills:
        sentences += [each for each in written_sentences(language, choice_fills, seed) if "[" in each.line]
    return [_lesson(sentence) for sentence in sentences if not is_validation(sentence.line)]


def _lesson(sentence: Sentence) -> Lesson:
    lesson = Lesson.from_example(Example(sentence.text, sentence.offensive, sentence.category))
    if not sentence.offensive:
        return lesson
    lesson = lesson.knowing(
        identity_attack=float(sentence.kind in ("hate", "group_threat")),
        threat=float(sentence.category == "threat"),
    )
    if sentence.category == "profanity":
        return lesson.knowing(profanity=1.0, insult=0.0)
    if sentence.category == "insult":
        return lesson.knowing(insult=1.0)
    return lesson
