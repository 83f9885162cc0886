"""The history of a language's terms, and rollback."""

from django.db.models import Count, QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.accounts.paging import page_of
from moderation.curation.changes import restoring, undoing
from moderation.curation.current import current_version
from moderation.curation.models import Kind, LexiconVersion
from moderation.curation.values import Change
from moderation.insights.lexicon.drafts import to_preview
from moderation.insights.lexicon.pages import show_page


def _versions(language: str) -> QuerySet[LexiconVersion]:
    return LexiconVersion.objects.filter(language__in=[language, ""]).select_related("created_by")


@allow(Role.ADMIN)
def listing(request: Request, language: str) -> HttpResponse:
    current_version()
    versions = _versions(language).annotate(size=Count("changes")).order_by("-pk")
    return show_page(request, "versions", language, page=page_of(request, versions))


@allow(Role.ADMIN)
def show(request: Request, language: str, pk: int) -> HttpResponse:
    version = get_object_or_404(_versions(language), pk=pk)
    if "undo" in request.POST:
        note = _("Undoes version %(number)d") % {"number": pk}
        return to_preview(request, language, undoing(version), Kind.ROLLBACK, note=note)
    if "restore" in request.POST:
        note = _("Back to version %(number)d") % {"number": pk}
        return to_preview(request, language, restoring(version, language), Kind.ROLLBACK, note=note)
    page = page_of(request, version.changes.order_by("pk").values_list("key", "before", "after"))
    changes = [Change.from_json(*row) for row in page.rows]
    return show_page(request, "version", language, version=version, page=page, changes=changes)
