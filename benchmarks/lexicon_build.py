"""Rebuilds the starter lexicons from their sources, and scores each term on the training splits.

Usage: python -m benchmarks.lexicon_build DATA [--test]
"""

import argparse
import re
from collections import Counter
from dataclasses import replace
from pathlib import Path

from sklearn.metrics import f1_score

from classifiers.corpora import load_corpus
from classifiers.values import Example
from classifiers.word_list import WordListClassifier
from lexicon.caution import is_identity_word
from lexicon.matcher import Matcher
from lexicon.phrases import term_key
from lexicon.terms import Mode, Term

SOURCES = Path(__file__).with_name("lexicon_sources")
LISTS = Path(__file__).parents[1] / "lexicon" / "lists"
CORPORA = {"en": ("olid", "md_agreement"), "de": ("germeval2018", "germeval2019", "germeval2021")}
MODES: dict[str, Mode] = {"": "forms", "=": "exact", "~": "substring"}
# The share of offensive posts that each written score stands for, and how many posts that belief is worth.
EXPECTED_SHARE = {1.0: 0.92, 0.75: 0.78, 0.5: 0.58, 0.25: 0.36}
BELIEF_IN_POSTS = 6
LEAST_SHARE = {1.0: 0.87, 0.75: 0.67, 0.5: 0.48, 0.25: 0.3}


def read_source(name: str) -> list[Term]:
    terms: dict[str, Term] = {}
    for score, entries in re.findall(r"^([\d.]+): (.*)", (SOURCES / name).read_text("utf-8"), re.MULTILINE):
        for mark, text, exceptions in re.findall(r"([=~]?)([^,\[ ][^,\[]*)(?:\[(.*?)\])?", entries):
            term = Term(text.strip(), float(score), MODES[mark], tuple(filter(None, exceptions.split("; "))))
            terms.setdefault(term.text, term)
    return list(terms.values())


def training_examples(data: Path, language: str) -> list[Example]:
    return [example for name in CORPORA[language] for example in load_corpus(data, name, "train")]


def rescored(terms: list[Term], language: str, examples: list[Example]) -> list[Term]:
    """Judge each term by the posts that no stronger term explains. Drop it if they are no worse than most."""
    matcher = Matcher(terms, language)
    posts: Counter[str] = Counter()
    offensive: Counter[str] = Counter()
    for example in examples:
        scores = {hit.term: hit.score for hit in matcher.find(example.text)}
        for text, score in scores.items():
            if all(other < 0.5 or other <= score for other in scores.values()):
                posts[text] += 1
                offensive[text] += example.offensive
    kept = []
    for term in terms:
        belief = BELIEF_IN_POSTS * EXPECTED_SHARE[term.score]
        share = (offensive[term.text] + belief) / (posts[term.text] + BELIEF_IN_POSTS)
        score = next((score for score, least in LEAST_SHARE.items() if share >= least), 0.0)
        # The corpora have their own topics. So they move a written score by one bin at most, and never
        # let a mere hint, such as "cow", flag a post alone.
        highest = term.score + 0.25 if term.score > 0.25 else term.score
        if score := min(max(score, term.score - 0.25), highest):
            kept.append(replace(term, score=score))
    return kept


def write_list(terms: list[Term], language: str) -> None:
    rows = sorted(f"{t.text}\t{t.score}\t{t.mode}\t{', '.join(t.exceptions)}\n" for t in terms)
    (LISTS / f"{language}.tsv").write_text("term\tscore\tmode\texceptions\n" + "".join(rows), "utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--test", action="store_true", help="report on the test files, not on validation")
    arguments = parser.parse_args()
    for language, names in CORPORA.items():
        seeds, grown = (read_source(f"{language}_{kind}.txt") for kind in ("seeds", "grown"))
        terms = list({term_key(term.text): term for term in grown + seeds}.values())
        terms = [term for term in terms if not is_identity_word(term.text, language)]
        terms = rescored(terms, language, training_examples(arguments.data, language))
        write_list(terms, language)
        print(f"{language}: {len(seeds)} written, {len(grown)} grown, {len(terms)} kept")
        model = WordListClassifier(terms, language)
        for name in names:
            if examples := load_corpus(arguments.data, name, "test" if arguments.test else "validation"):
                predicted = model.predict([example.text for example in examples])
                macro_f1 = f1_score([example.offensive for example in examples], predicted, average="macro")
                print(f"  {name}: macro-F1 {100 * macro_f1:.1f} on {len(examples)} posts")


if __name__ == "__main__":
    main()
