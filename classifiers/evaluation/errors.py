"""Sorts a model's mistakes into the Hitachi paper's error types. The rules only suggest a type."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache

from classifiers.evaluation.cues import CUES
from classifiers.evaluation.values import ERROR_TYPES, ErrorGroup, Mistake
from classifiers.hitachi.rare_terms import rare_terms, substring_matcher
from lexicon.matcher import Matcher
from lexicon.terms import Term

_FREQUENT_WORDS = 6
_NOT_WORDS = re.compile(r"@\w+|https?://\S+|\bURL\b|<user>|<url>|\|LBR\||<U\+\w+>")
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)?")


def error_type(mistake: Mistake) -> str:
    """The key of the first of ERROR_TYPES whose rule fits. Other languages get the English rules."""
    language = _rules_for(mistake)
    cues, (strong_words, rare_words) = CUES[language], _matchers(language)
    text = _NOT_WORDS.sub(" ", mistake.text)
    strong, rare = bool(strong_words.find(text)), bool(rare_words.find(text))
    rhetorical, humour = bool(cues.rhetorical.search(text)), bool(cues.humour.search(text))
    if mistake.flagged:
        in_earnest = not rhetorical and not humour
        doubtful = mistake.score >= 0.9 and strong and in_earnest and bool(cues.addressing.search(text))
    else:
        doubtful = mistake.score <= 0.05 and not strong and not rare
    fits = {
        "doubtful_label": doubtful,
        "rare_word": rare,
        "rhetorical": rhetorical,
        "humour": humour,
        "swear_word": strong,
        "too_short": len(_WORD.findall(text)) < 5,
        "other": True,
    }
    return next(each.key for each in ERROR_TYPES if fits[each.key])


def sort_errors(mistakes: Sequence[Mistake]) -> list[ErrorGroup]:
    """A group for every error type, the largest first; no groups if there are no mistakes."""
    if not mistakes:
        return []
    by_type: dict[str, list[Mistake]] = {each.key: [] for each in ERROR_TYPES}
    for mistake in sorted(mistakes, key=lambda each: 1 - each.score if each.flagged else each.score):
        by_type[error_type(mistake)].append(mistake)
    groups = [
        ErrorGroup(each, members, len(members) / len(mistakes), _frequent_words(members))
        for each, members in zip(ERROR_TYPES, by_type.values(), strict=True)
    ]
    return sorted(groups, key=lambda group: (group.type.key == "other", -group.share))


def _frequent_words(mistakes: list[Mistake]) -> list[tuple[str, int]]:
    posts: Counter[str] = Counter()
    for mistake in mistakes:
        words = _WORD.findall(_NOT_WORDS.sub(" ", mistake.text).lower())
        stems = {re.split("['’]", word)[0] for word in words} - CUES[_rules_for(mistake)].stop_words
        posts.update(sorted(stem for stem in stems if 2 < len(stem) <= 40))
    return posts.most_common(_FREQUENT_WORDS)


def _rules_for(mistake: Mistake) -> str:
    return mistake.language if mistake.language in CUES else "en"


@cache
def _matchers(language: str) -> tuple[Matcher, Matcher]:
    strong = Matcher(map(Term, CUES[language].strong_words), language)
    return strong, substring_matcher(rare_terms(language), language)
