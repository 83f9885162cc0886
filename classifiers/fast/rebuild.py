"""Rebuilds the shipped fast models: `python -m classifiers.fast.rebuild DATA`."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from classifiers import recipes
from classifiers.base import TextClassifier
from classifiers.corpora import (
    is_validation,
    keys_of_test_texts,
    load_corpus,
    load_toxic_spans,
    load_unlabelled,
    text_key,
)
from classifiers.fast.model import FastClassifier
from classifiers.fast.severity import severity_labels
from classifiers.haua.polarity import emoji_labels
from classifiers.starter import STARTER_ROOT
from classifiers.starter.sentences import group_names, written_sentences
from classifiers.storage import save_model
from classifiers.stored_terms import shared_matcher, training_terms
from classifiers.values import Example

# How much one post counts. Corpora with a wider or narrower notion of offence than ours count less.
CORPUS_WEIGHTS = {
    "en": {"olid": 1.0, "md_agreement": 0.6, "davidson": 0.08},
    "de": {"germeval2018": 1.0, "germeval2019": 1.0, "germeval2021": 0.4, "gahd": 0.15},
}
CALIBRATION_CORPORA = {"en": ("olid", "md_agreement"), "de": ("germeval2018", "germeval2019")}
TOXIC_SPANS_WEIGHT = 0.25
FRIENDLY_WEIGHT = 0.4
# A written line with slots or choices is filled this many times, and each filling counts a quarter.
FILLS = 12
# The corpora teach the opposite of the identity statements, and nothing of threats.
WRITTEN_WEIGHTS = {"identity": 3.0, "threat": 3.0, "harm_wish": 3.0, "group_threat": 3.0}


def build(data: Path, language: str) -> TextClassifier:
    examples, weights = zip(*weighted_examples(data, language), strict=True)
    validation = [e for name in CALIBRATION_CORPORA[language] for e in load_corpus(data, name, "validation")]
    model = recipes.train("fast", examples, language, weights=weights, validation=validation)
    assert isinstance(model, FastClassifier)
    return model.fit_severity(severity_labels(data, language))


def weighted_examples(data: Path, language: str) -> Iterator[tuple[Example, float]]:
    for name, weight in CORPUS_WEIGHTS[language].items():
        yield from ((example, weight) for example in load_corpus(data, name, "train"))
    if language == "en":
        yield from ((example, TOXIC_SPANS_WEIGHT) for example in _toxic_spans_sentences(data))
    else:
        yield from ((example, FRIENDLY_WEIGHT) for example in _friendly_comments(data, language))
    for sentence in written_sentences(language, FILLS):
        if not is_validation(sentence.line) and text_key(sentence.text) not in keys_of_test_texts(data):
            example = Example(sentence.text, sentence.offensive, sentence.category)
            yield (
                example,
                WRITTEN_WEIGHTS.get(sentence.kind, 1.0) * (1.0 if sentence.text == sentence.line else 0.25),
            )
    yield from ((Example(name, False), 1.0) for name in group_names(language))


def _toxic_spans_sentences(data: Path) -> Iterator[Example]:
    """All of its comments are toxic, but their sentences without a marked word mostly are not."""
    for text, offsets in load_toxic_spans(data, "train"):
        for sentence in re.finditer(r"[^.!?\n]{10,}[.!?]*", text) if offsets else ():
            yield Example(sentence[0], not offsets.isdisjoint(range(*sentence.span())))


def _friendly_comments(data: Path, language: str) -> Iterator[Example]:
    """Comments with kind emoji and no lexicon hit. In the political corpora, `du` mostly starts an attack."""
    matcher = shared_matcher(training_terms(language), language)
    for text, is_negative in emoji_labels(load_unlabelled(data, language)).items():
        if not (is_negative or is_validation(text) or any(hit.score >= 0.5 for hit in matcher.find(text))):
            # Without the emoji, or adding one would excuse an insult.
            yield Example(re.sub(r"[^\w\s@.,!?]|(?<=<)3| (?=[.,!?])", "", text), False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the public corpora")
    data = parser.parse_args().data
    for language in CORPUS_WEIGHTS:
        save_model(build(data, language), STARTER_ROOT / "fast" / language)


if __name__ == "__main__":
    main()
