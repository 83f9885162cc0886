"""The lexicon as it is now. A new site starts with the starter lists."""

from dataclasses import asdict
from functools import lru_cache

from django.db import transaction

from lexicon import terms
from lexicon.matcher import Matcher
from lexicon.starter import LANGUAGES, starter_terms
from moderation.curation.models import LexiconVersion, Term


def current_version() -> LexiconVersion:
    return LexiconVersion.objects.order_by("pk").last() or create_first_version()


@transaction.atomic
def create_first_version() -> LexiconVersion:
    version, created = LexiconVersion.objects.get_or_create(summary="Starter lists", created_by=None)
    if created:
        rows = (Term(language=code, **asdict(term)) for code in LANGUAGES for term in starter_terms(code))
        Term.objects.bulk_create(rows, ignore_conflicts=True)
    return version


def current_terms(language: str) -> list[terms.Term]:
    current_version()
    return [term.value() for term in Term.objects.filter(language=language)]


@lru_cache(maxsize=8)
def matcher_for(language: str, version: LexiconVersion) -> Matcher:
    """The matcher of the current terms, kept until there is a new version."""
    return Matcher(current_terms(language), language)
