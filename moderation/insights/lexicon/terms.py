"""The list of terms, and the box for trying a text."""

from datetime import timedelta

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from lexicon.starter import LANGUAGES
from lexicon.terms import combined_score
from moderation.accounts.access import Request, allow
from moderation.accounts.inputs import valid
from moderation.accounts.models import Role
from moderation.accounts.paging import page_of
from moderation.curation.current import current_version, matcher_for
from moderation.curation.models import Mode
from moderation.insights.lexicon.forms import SearchForm, TextForm
from moderation.insights.lexicon.pages import show_page
from moderation.posts.policy import current_policy
from moderation.posts.queries import highest_post_id
from moderation.scoring.highlight import highlight
from moderation.scoring.hits.refresh import unfinished_versions
from moderation.scoring.hits.scan import FEW_POSTS
from moderation.scoring.hits.tally import count_hits
from moderation.scoring.hits.tasks import count_term_hits

COUNTS_LAST = timedelta(minutes=5)
HEADINGS = {
    "term": _("Term"),
    "score": _("Score"),
    "hits": _("Hits"),
    "upheld": _("Upheld"),
    "suggested": _("Suggested"),
}


@allow(Role.ADMIN)
def start(request: Request) -> HttpResponse:
    language = current_policy().default_language
    return redirect("curation:list", language if language in LANGUAGES else LANGUAGES[0])


@allow(Role.ADMIN)
def listing(request: Request, language: str) -> HttpResponse:
    counted_at, counting = current_version().counted_at, None
    if highest_post_id() <= FEW_POSTS:
        count_hits()
        counted_at = None
    elif not counted_at or counted_at < timezone.now() - COUNTS_LAST:
        counting = count_term_hits.enqueue()
    search = SearchForm(request.GET)
    terms = search.terms(language)
    return show_page(
        request,
        "terms",
        language,
        search=search,
        page=page_of(request, terms),
        count=terms.count(),
        headings=_headings(search.cleaned_data.get("sort") or "term"),
        modes=Mode.choices,
        counted_at=counted_at,
        counting=counting,
    )


def _headings(sort: str) -> list[tuple[object, str, str]]:
    """Each sortable column's title, its state, and the order that its link asks for."""
    headings: list[tuple[object, str, str]] = []
    for name, title in HEADINGS.items():
        state = {name: "ascending", f"-{name}": "descending"}.get(sort, "")
        ascends_next = state == "descending" or (not state and name == "term")
        headings.append((title, state, name if ascends_next else f"-{name}"))
    return headings


@allow(Role.ADMIN)
@require_POST
def try_text(request: Request, language: str) -> HttpResponse:
    text = valid(TextForm(request.POST))["text"]
    hits = matcher_for(language, current_version()).find(text)
    result = {
        "language": language,
        "html": highlight(text, hits),
        "terms": {hit.term: hit for hit in hits}.values(),
        "score": combined_score(hits),
        "holds": any(hit.always_flag for hit in hits),
    }
    return render(request, "curation/tried.html", result)


@allow(Role.ADMIN)
def refreshing(request: Request, language: str) -> HttpResponse:
    context = {"language": language, "refreshing": unfinished_versions().first(), "polled": True}
    return render(request, "curation/refreshing.html", context)
