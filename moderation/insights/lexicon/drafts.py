"""The preview that stands between every change and its saving."""

from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lexicon.caution import is_identity_word
from lexicon.terms import Hit
from moderation.accounts.access import Request, allow
from moderation.accounts.inputs import valid
from moderation.accounts.models import Role
from moderation.annotation.blindness import note_seen
from moderation.curation.drafts import changes_in, draft_changes, is_stale, redraft, save_draft
from moderation.curation.models import Draft, Term
from moderation.curation.values import Edits, holds_posts
from moderation.insights.lexicon.forms import TextForm
from moderation.insights.lexicon.pages import CHANGES_SHOWN, excerpt, show_page
from moderation.posts.models import Revision
from moderation.posts.queries import highest_post_id
from moderation.scoring.hits.preview import Preview, preview
from moderation.scoring.hits.scan import FEW_POSTS
from moderation.scoring.hits.tasks import preview_terms

# Up to here, matchers are built quickly enough for a page to wait.
FEW_TERMS = 4_000
# A form may carry 1,000 fields.
HELD_BACK_SHOWN = 900


def to_preview(request: Request, language: str, edits: Edits, kind: str, **fields: Any) -> HttpResponse:
    return _start_preview(request, draft_changes(request.user, language, edits, kind, **fields))


def _start_preview(request: Request, draft: Draft) -> HttpResponse:
    terms = len(draft.changes) + Term.objects.filter(language=draft.language).count()
    drafts = Draft.objects.filter(pk=draft.pk)
    if highest_post_id() <= FEW_POSTS and terms <= FEW_TERMS:
        drafts.update(preview=preview(changes_in(draft), draft.language))
    else:
        drafts.update(job=preview_terms.enqueue(request.user, draft_id=draft.pk))
    return redirect("curation:draft", draft.pk)


@allow(Role.ADMIN)
def show(request: Request, pk: int) -> HttpResponse:
    draft = get_object_or_404(Draft.objects.select_related("job"), pk=pk)
    changes, language = changes_in(draft), draft.language
    listed = [change.after for change in changes if change.after]
    return show_page(
        request,
        "draft",
        language,
        draft=draft,
        stale=is_stale(draft),
        changes=changes[:CHANGES_SHOWN],
        more_changes=len(changes[CHANGES_SHOWN:]),
        holding=sum(holds_posts(term, language) for term in listed),
        group_names=[term.text for term in listed[:CHANGES_SHOWN] if is_identity_word(term.text, language)],
        held_back=sorted(draft.held_back, key=lambda row: (row[1] != "identity", row[0]["text"]))[
            :HELD_BACK_SHOWN
        ],
        effects=_with_posts(request, draft.preview) if draft.preview else None,
    )


def _with_posts(request: Request, effects: Preview) -> Preview:
    ids = [revision_id for effect in effects.values() for revision_id, _hits in effect["examples"]]
    revisions = Revision.objects.filter(post__erased_at=None).select_related("post__label").in_bulk(ids)
    note_seen(request.user, [revision.post_id for revision in revisions.values()])
    for effect in effects.values():
        effect["examples"] = [
            (revisions[pk].post, excerpt(revisions[pk].text, [Hit(*hit) for hit in hits]))
            for pk, hits in effect["examples"]
            if pk in revisions
        ]
    return effects


@allow(Role.ADMIN)
@require_POST
def again(request: Request, pk: int) -> HttpResponse:
    draft = get_object_or_404(Draft, pk=pk)
    return _start_preview(request, redraft(request.user, draft, set(request.POST.getlist("admit"))))


@allow(Role.ADMIN)
@require_POST
def save(request: Request, pk: int) -> HttpResponse:
    draft = get_object_or_404(Draft, pk=pk)
    if draft.saved or is_stale(draft):
        return redirect("curation:draft", pk)
    version = save_draft(request.user, draft, valid(TextForm(request.POST))["text"].strip())
    messages.success(request, _("Saved as version %(number)d.") % {"number": version.pk})
    return redirect("curation:list", draft.language)
