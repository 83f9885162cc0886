"""On the pages, every change is a draft first, so that its admin sees what it would do."""

from collections.abc import Collection
from datetime import timedelta
from typing import Any

from django.utils import timezone
from django.utils.translation import gettext as _

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Conflict, Refusal
from moderation.curation.changes import changes_of, lock_lexicon, save_changes
from moderation.curation.current import current_version
from moderation.curation.models import Draft, LexiconVersion
from moderation.curation.values import Change, Edits, by_key, from_json

KEPT = timedelta(days=7)


@action(Role.ADMIN)
def draft_changes(actor: User | None, language: str, edits: Edits, kind: str, **fields: Any) -> Draft:
    """`fields` are further fields of the draft."""
    Draft.objects.filter(created_at__lt=timezone.now() - KEPT).delete()
    base = current_version()
    changes = [change.to_json() for change in changes_of(language, edits)]
    draft = Draft.objects.create(language=language, kind=kind, base=base, changes=changes, **fields)
    audit(actor, "draft_terms", f"draft {draft.pk}", language=language, terms=len(changes))
    return draft


def changes_in(draft: Draft) -> list[Change]:
    return [Change.from_json(*row) for row in draft.changes]


def edits_in(draft: Draft) -> Edits:
    return {change.key: change.after for change in changes_in(draft)}


def is_stale(draft: Draft) -> bool:
    return LexiconVersion.objects.filter(pk__gt=draft.base_id, language=draft.language).exists()


def redraft(actor: User | None, draft: Draft, admitted: Collection[str] = ()) -> Draft:
    """The same edits against today's terms, with the held-back words that the admin said yes to."""
    added = by_key(from_json(term) for term, _ in draft.held_back if term["text"] in admitted)
    held_back = [(term, reason) for term, reason in draft.held_back if term["text"] not in admitted]
    kept = {"note": draft.note, "held_back": held_back, "problems": draft.problems}
    return draft_changes(actor, draft.language, {**edits_in(draft), **added}, draft.kind, **kept)


@action(Role.ADMIN)
def save_draft(actor: User | None, draft: Draft, note: str) -> LexiconVersion:
    lock_lexicon()
    if is_stale(draft):
        raise Conflict(_("The terms have changed since this preview. Go back, and preview the change again."))
    if draft.preview is None:
        raise Refusal(_("The preview is not ready yet. Go back, and wait for it."))
    version = save_changes(actor, draft.language, edits_in(draft), draft.kind, note)
    if version is None:
        raise Refusal(_("This draft changes nothing."))
    Draft.objects.filter(pk=draft.pk).update(saved=True)
    return version
