"""The lexicon as it is now. A new site starts with the starter lists."""

from collections.abc import Iterable
from dataclasses import asdict, replace
from functools import lru_cache

from django.db import transaction

from lexicon import terms
from lexicon.matcher import Matcher
from lexicon.starter import LANGUAGES, starter_terms
from moderation.curation.models import Kind, LexiconVersion, Term
from moderation.curation.values import by_key, holds_posts


def current_version() -> LexiconVersion:
    return LexiconVersion.objects.order_by("pk").last() or create_first_version()


@transaction.atomic
def create_first_version() -> LexiconVersion:
    version, created = LexiconVersion.objects.get_or_create(kind=Kind.STARTER)
    if created:
        for language in LANGUAGES:
            insert_terms(language, by_key(starter_terms(language)))
    return version


def insert_terms(language: str, new: dict[str, terms.Term]) -> None:
    rows = (Term(language=language, key=key, **asdict(term)) for key, term in new.items())
    Term.objects.bulk_create(rows, batch_size=1000)


def terms_by_key(language: str) -> dict[str, terms.Term]:
    current_version()
    rows = Term.objects.filter(language=language).order_by("key")
    return {
        key: terms.Term(text, score, mode, tuple(exceptions), always_flag)  # type: ignore[arg-type]
        for key, text, score, mode, exceptions, always_flag in rows.values_list(
            "key", "text", "score", "mode", "exceptions", "always_flag"
        )
    }


def current_terms(language: str) -> list[terms.Term]:
    return list(terms_by_key(language).values())


def site_matcher(listed: Iterable[terms.Term], language: str) -> Matcher:
    """Its hits say "always flag" for every term that sends posts to the queue."""
    marked = (replace(term, always_flag=True) if holds_posts(term, language) else term for term in listed)
    return Matcher(marked, language)


def matcher_for(language: str, version: LexiconVersion) -> Matcher:
    """The matcher of the current terms, kept until there is a new version."""
    # By time too, because a restored backup can give a version's number to other terms.
    return _kept_matcher(language, version.pk, version.created_at)


@lru_cache(maxsize=8)
def _kept_matcher(language: str, *version: object) -> Matcher:
    return site_matcher(current_terms(language), language)
