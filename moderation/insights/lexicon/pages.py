"""What the curation pages share."""

from collections.abc import Sequence
from typing import Any

from django.http import HttpResponse
from django.shortcuts import render

from lexicon.starter import LANGUAGES
from lexicon.terms import Hit
from moderation.accounts.access import Request
from moderation.curation.models import LexiconVersion
from moderation.curation.proposals import waiting
from moderation.scoring.highlight import highlight
from moderation.scoring.hits.refresh import unfinished_versions
from moderation.scoring.models import Activation

CHANGES_SHOWN = 200
_CONTEXT = 120


def show_page(request: Request, template: str, language: str, **context: Any) -> HttpResponse:
    others = {
        *LexiconVersion.objects.values_list("language", flat=True).distinct(),
        *Activation.objects.values_list("version__language", flat=True),
        language,
    }
    frame = {
        "language": language,
        "languages": [*LANGUAGES, *sorted(others - {"", *LANGUAGES})],
        "waiting_proposals": waiting(language).count(),
        "refreshing": unfinished_versions().first(),
    }
    return render(request, f"curation/{template}.html", frame | context)


def excerpt(text: str, hits: Sequence[Hit]) -> str:
    """The part of a text around its first hit, as HTML."""
    start, end = (max(hits[0].start - _CONTEXT, 0), hits[0].end + _CONTEXT) if hits else (0, 2 * _CONTEXT)
    lead, trail = "…" if start else "", "…" if end < len(text) else ""
    shift = len(lead) - start
    inside = [hit._replace(start=hit.start + shift, end=hit.end + shift) for hit in hits if hit.end <= end]
    return highlight(lead + text[start:end] + trail, inside)
