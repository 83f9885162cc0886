"""What the German model learns from the public corpora in one round."""

import re
from pathlib import Path
from random import Random

from classifiers.corpora import load_corpus
from classifiers.transformer.lessons import Lesson
from classifiers.values import Example
from lexicon.matcher import Matcher

# GermEval gives a tweet its gravest category only, so a milder one says what the tweet is not.
_ATTRIBUTES = {
    "profanity": {"profanity": 1.0, "insult": 0.0, "identity_attack": 0.0, "threat": 0.0},
    "insult": {"insult": 1.0, "identity_attack": 0.0, "threat": 0.0},
}
_SHORT_COMMENT_WORDS = 45
_VULGAR = re.compile(
    r"schei(ß|ss)|schiss|(?<![mbh])arsch|ärsch|fick|fuck|kack|fotze|wichs|hure|nutte|piss|verdammt|kotz|shit",
    re.I,
)
_STRONG_HIT = 0.75


def corpus_lessons(data: Path, random: Random) -> dict[str, list[Lesson]]:
    comments = [
        Lesson(example.text, {"offensive": float(example.offensive)}, weight=0.5, standard="germeval2021")
        for example in load_corpus(data, "germeval2021", "train")
        if len(example.text.split()) <= _SHORT_COMMENT_WORDS
    ]
    return {
        "germeval2018": list(map(_tweet_lesson, load_corpus(data, "germeval2018", "train"))),
        "germeval2019": list(map(_tweet_lesson, load_corpus(data, "germeval2019", "train"))),
        "germeval2021": random.sample(comments, 900),
        "gahd": list(map(_hate_lesson, random.sample(load_corpus(data, "gahd", "train"), 4500))),
    }


def with_attributes(lesson: Lesson, matcher: Matcher) -> Lesson:
    """No German corpus here labels these attributes, so rules label the offensive texts."""
    if not lesson.offensive:
        return lesson
    is_threat, is_hate = lesson.category == "threat", lesson.targets.get("identity_attack") == 1
    is_strong = any(hit.score >= _STRONG_HIT for hit in matcher.find(lesson.text))
    is_grave = is_threat or is_hate or lesson.category == "abuse"
    lesson = lesson.knowing(
        profanity=float(lesson.category == "profanity" or bool(_VULGAR.search(lesson.text))),
        severe_toxicity=float((is_grave and is_strong) or (is_threat and is_hate)),
    )
    if is_threat:
        return lesson.knowing(insult=float(is_strong))
    return lesson.knowing(threat=0.0) if lesson.category else lesson


def _tweet_lesson(example: Example) -> Lesson:
    return Lesson.from_example(example).knowing(**_ATTRIBUTES.get(example.category or "", {}))


def _hate_lesson(example: Example) -> Lesson:
    """GAHD's hate includes threats, so it has no category; what it calls not hateful may still be rude."""
    targets = {"offensive": max(0.1, example.offensive), "identity_attack": float(example.offensive)}
    return Lesson(example.text, targets, weight=0.7)
