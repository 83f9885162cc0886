"""What makes a term valid, when it sends posts to the queue, and how changes are written down."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from lexicon.caution import starter_score
from lexicon.phrases import term_key, term_words
from lexicon.terms import Term
from moderation.accounts.refusals import Refusal

LONGEST_TERM = 100
MOST_WORDS = 12
MOST_EXCEPTIONS = 50
STRONG = 0.75

# By key: what each term is to become. None removes it.
Edits = Mapping[str, Term | None]


class Change(NamedTuple):
    key: str
    before: Term | None
    after: Term | None

    @property
    def term(self) -> Term:
        term = self.after or self.before
        assert term is not None
        return term

    def to_json(self) -> list[Any]:
        return [self.key, to_json(self.before), to_json(self.after)]

    @classmethod
    def from_json(cls, key: str, before: Any, after: Any) -> "Change":
        return cls(key, before and from_json(before), after and from_json(after))


def to_json(term: Term | None) -> dict[str, Any] | None:
    return {name: getattr(term, name) for name in Term.__match_args__} if term else None


def from_json(fields: dict[str, Any]) -> Term:
    return replace(Term(**fields), exceptions=tuple(fields["exceptions"]))


def by_key(terms: Iterable[Term]) -> dict[str, Term]:
    return {term_key(term.text): term for term in terms}


def clean_text(text: str) -> str:
    text = " ".join(text.split())
    words = term_words(text[:LONGEST_TERM])
    if len(text) > LONGEST_TERM or len(words) > MOST_WORDS:
        limits = {"characters": LONGEST_TERM, "words": MOST_WORDS}
        raise Refusal(_("A term can have %(words)d words and %(characters)d characters at most.") % limits)
    if not any(word.strip("@$!|+*#%&?") for word in words):
        raise Refusal(_("A term needs a letter, a digit or an emoji."))
    return text


def clean_exceptions(exceptions: Iterable[str]) -> tuple[str, ...]:
    cleaned = tuple(dict.fromkeys(clean_text(each) for each in exceptions if each.strip()))
    if len(cleaned) > MOST_EXCEPTIONS:
        raise Refusal(_("A term can have %(count)d exceptions at most.") % {"count": MOST_EXCEPTIONS})
    return cleaned


def holds_posts(term: Term, language: str) -> bool:
    """The models learned to weigh the starter terms. They would overlook a new strong one, so it decides."""
    is_news = term.score >= STRONG and term.score > starter_score(term.text, language)
    return term.always_flag or is_news
