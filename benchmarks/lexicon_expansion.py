"""Measures how good each source of vectors is at proposing terms.

Usage: python -m benchmarks.lexicon_expansion DATA [--list]

Fifty written terms are the seeds. Of the best proposals it reports how many are other written terms,
and how many of the training posts that hold a proposal, but no seed, are labelled offensive.
"""

import argparse
import random
from collections import Counter
from pathlib import Path

from gensim.models import KeyedVectors

from benchmarks.lexicon_build import read_source, training_examples
from classifiers.corpora import load_unlabelled
from classifiers.values import Example
from lexicon.caution import is_everyday_word, is_identity_word
from lexicon.expansion import biased_words, expand
from lexicon.matcher import Matcher
from lexicon.normalise import words_of
from lexicon.terms import Term
from lexicon.vectors import ENCODERS, encode_vectors, train_vectors

SEEDS = 50
PROPOSALS = 200


class Corpus:
    """The training posts in which some terms find nothing."""

    def __init__(self, examples: list[Example], terms: list[Term], language: str) -> None:
        self.language = language
        self.matcher = Matcher(terms, language)
        self.labelled = [(e.text, e.offensive) for e in examples if not self.matcher.find(e.text)]
        self.posts = Counter(word for text, _ in self.labelled for word in set(words_of(text)))
        self.offensive = Counter(word for text, bad in self.labelled if bad for word in set(words_of(text)))

    def is_wanted(self, word: str) -> bool:
        is_harmless = is_everyday_word(word, self.language) or is_identity_word(word, self.language)
        return not is_harmless and not self.matcher.find(word)


def proposals(seeds: list[Term], vectors: dict[str, KeyedVectors], corpus: Corpus) -> dict[str, list[str]]:
    found = {name: expand(seeds, each, corpus.is_wanted) for name, each in vectors.items()}
    biased = biased_words(corpus.labelled, corpus.is_wanted)
    return {name: [word.text for word in words] for name, words in (found | {"chi-squared": biased}).items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--list", action="store_true", help="also list the proposals of all written terms")
    arguments = parser.parse_args()
    for language, encoder in ENCODERS.items():
        examples = training_examples(arguments.data, language)
        labelled = [example.text for example in examples]
        texts = list(dict.fromkeys(labelled + load_unlabelled(arguments.data, language)))
        written = [term for term in read_source(f"{language}_seeds.txt") if term.score >= 0.5]
        vectors = {
            "word2vec": train_vectors(texts),
            "encoder": encode_vectors(texts, [term.text for term in written], encoder),
        }
        counts = Counter(word for text in labelled for word in words_of(text))
        seeds = random.Random(0).sample([term for term in written if counts[term.text] >= 3], SEEDS)
        corpus, is_written = Corpus(examples, seeds, language), Matcher(written, language).find
        share = sum(bad for _, bad in corpus.labelled) / len(corpus.labelled)
        print(f"{language}: {len(texts):,} texts; {share:.0%} of the labelled without a seed are offensive")
        for name, words in proposals(seeds, vectors, corpus).items():
            best = words[:PROPOSALS]
            share = sum(corpus.offensive[word] for word in best) / sum(corpus.posts[word] for word in best)
            known = sum(bool(is_written(word)) for word in best)
            print(f"  {name}: {known} of {len(best)} are written terms; {share:.0%} of posts offensive")
        if arguments.list:
            corpus = Corpus(examples, written, language)
            for name, words in proposals(written, vectors, corpus).items():
                print(f"  {name}:", *(w for w in words if 2 * corpus.offensive[w] >= corpus.posts[w]))


if __name__ == "__main__":
    main()
