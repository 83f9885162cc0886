"""What the English model learns from the public corpora in one round."""

import re
from collections.abc import Iterator
from pathlib import Path
from random import Random

import torch
from transformers import AutoModelForSequenceClassification

from classifiers.calibration import sigmoid
from classifiers.corpora import SpanExample, load_corpus, load_toxic_spans
from classifiers.transformer.lessons import Lesson
from classifiers.transformer.pretrained import best_device, has_fast_bfloat16, load_model, load_tokenizer
from classifiers.transformer.reading import Reader

_SENTENCE = re.compile(r"[^.!?\n]+[.!?]*")
_SHORT_COMMENT_WORDS = 35
_TEACHER_NAMES = {
    "severe_toxic": "severe_toxicity",
    "identity_hate": "identity_attack",
    "insult": "insult",
    "obscene": "profanity",
    "threat": "threat",
}
_TEACHER_TEXTS = 3000


def corpus_lessons(data: Path, random: Random) -> dict[str, list[Lesson]]:
    olid, davidson, votes = (
        [Lesson.from_example(example) for example in load_corpus(data, name, "train")]
        for name in ("olid", "davidson", "md_agreement")
    )
    # Davidson's large "offensive" class is mostly African-American English, so little of it is taken.
    davidson = [
        *random.sample([each for each in davidson if each.category == "abuse"], 450),
        *random.sample([each for each in davidson if each.offensive and not each.category], 250),
        *random.sample([each for each in davidson if not each.offensive], 700),
    ]
    comments = random.sample([each for each in load_toxic_spans(data, "train") if each.offsets], 2200)
    return {
        "olid": olid,
        "davidson": [each._replace(standard="davidson") for each in davidson],
        "md_agreement": [each._replace(standard="md_agreement") for each in random.sample(votes, 3000)],
        "toxic_spans": [lesson for comment in comments for lesson in _span_lessons(comment, random)],
    }


def with_attributes(lessons: list[Lesson], folder: Path, random: Random) -> list[Lesson]:
    """No corpus here labels the attributes, so toxic-bert's own heads label some of the offensive texts."""
    model, device = load_model(AutoModelForSequenceClassification, folder), best_device()
    reader = Reader(model, load_tokenizer(folder), 128, lambda logits: logits[:, 0])
    offensive = [index for index, lesson in enumerate(lessons) if lesson.offensive]
    chosen = random.sample(offensive, min(len(offensive), _TEACHER_TEXTS))
    with torch.autocast(device.type, torch.bfloat16, enabled=has_fast_bfloat16(device)):
        _, logits = reader.read([lessons[index].text for index in chosen])
    lessons = list(lessons)
    for index, row in zip(chosen, sigmoid(logits).tolist(), strict=True):
        found = {ours: row[model.config.label2id[theirs]] for theirs, ours in _TEACHER_NAMES.items()}
        lesson = lessons[index].knowing(**found | dict(lessons[index].targets))
        lessons[index] = lesson._replace(category="threat") if found["threat"] > 0.5 else lesson
    return lessons


def _span_lessons(comment: SpanExample, random: Random) -> Iterator[Lesson]:
    """Every comment is toxic. Its unmarked sentences show that the style of a forum is not."""
    text, offsets = comment
    whole = len(text.split()) <= _SHORT_COMMENT_WORDS
    ranges = [(0, len(text))] if whole else [match.span() for match in _SENTENCE.finditer(text)]
    unmarked = []
    for start, end in ranges:
        marked = frozenset(offset - start for offset in offsets if start <= offset < end)
        if marked:
            yield Lesson(text[start:end], {"offensive": 1.0}, offsets=marked, standard="toxic_spans")
        elif len(text[start:end].split()) >= 4:
            unmarked.append(text[start:end])
    if unmarked:
        targets = {"offensive": 0.05, "threat": 0.0}
        yield Lesson(random.choice(unmarked), targets, offsets=frozenset(), weight=0.5)
