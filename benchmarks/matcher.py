"""Times the matcher against better-profanity, with long lists, and on texts made to be slow.

Usage: python -m benchmarks.matcher DATA    (needs `pip install better-profanity`)

Every figure is CPU time, the best of three runs. Each run has a new matcher, which has seen no word yet.
"""

import argparse
import random
import string
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from better_profanity import Profanity

from classifiers.corpora import load_training_file
from lexicon.matcher import Matcher
from lexicon.starter import starter_terms
from lexicon.terms import Term

PEER_POSTS = 200
SLOW_FILLERS = ("*", "a ", "f*", "f u c k ", "\u200b", "idiot ")


def seconds(check: Callable[[str], object], texts: Sequence[str]) -> float:
    start = time.process_time()
    for text in texts:
        check(text)
    return time.process_time() - start


def batch_seconds(matcher: Matcher, texts: Sequence[str]) -> float:
    start = time.process_time()
    matcher.find_all(texts)
    return time.process_time() - start


def rate(terms: list[Term], texts: Sequence[str], language: str = "en") -> float:
    return len(texts) / min(batch_seconds(Matcher(terms, language), texts) for _ in range(3))


def invented_terms(count: int) -> list[Term]:
    """Random words and two-word phrases, so that a longer list does not simply mean more hits."""
    chance = random.Random(0)
    words = ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(5, 12))) for _ in range(count)]
    return [Term(f"{word} {chance.choice(words)}" if chance.random() < 0.1 else word) for word in words]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    tweets = [example.text for example in load_training_file(data, "olid")]
    german = [example.text for example in load_training_file(data, "germeval2018")]

    peer = Profanity()
    words = sorted(str(word) for word in peer.CENSOR_WORDSET)
    theirs = PEER_POSTS / seconds(peer.censor, tweets[:PEER_POSTS])
    ours = rate([Term(word) for word in words], tweets)
    print(f"The peer's {len(words)} words: {ours:,.0f} against {theirs:.0f} posts/s, {ours / theirs:.0f}x")

    for language, texts in (("en", tweets), ("de", german)):
        terms = starter_terms(language)
        matcher = Matcher(terms, language)
        repeated = len(texts) / min(batch_seconds(matcher, texts) for _ in range(3))
        print(f"starter, {language}: {rate(terms, texts, language):,.0f} posts/s, {repeated:,.0f} once warm")

    short = random.Random(0).sample(starter_terms("en"), 500)
    few, many = rate(short, tweets), rate(short + invented_terms(49_500), tweets)
    print(f"500 terms: {few:,.0f} posts/s; 50,000 terms: {many:,.0f} posts/s, {few / many:.2f} times as slow")

    starter = starter_terms("en")
    for filler in SLOW_FILLERS:
        small, large = (1000 / rate(starter, [filler * (size // len(filler))]) for size in (20_000, 200_000))
        print(f"{filler!r} repeated: {small:.1f} ms for 20,000 characters, {large:.1f} ms for 200,000")


if __name__ == "__main__":
    main()
