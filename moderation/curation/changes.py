"""Saves changes to terms as versions, and works out what would take a version back."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from django.db.models import QuerySet

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.curation.current import current_version, insert_terms, terms_by_key
from moderation.curation.models import Kind, LexiconVersion, Proposal, Term, TermChange
from moderation.curation.values import Change, Edits, to_json
from moderation.posts.queries import highest_post_id

Item = TypeVar("Item")


def changes_of(language: str, edits: Edits) -> list[Change]:
    """The edits that differ from the current terms."""
    current = terms_by_key(language)
    return [Change(key, current.get(key), term) for key, term in edits.items() if current.get(key) != term]


def lock_lexicon() -> None:
    """Until the transaction ends, nobody else saves a version."""
    current_version()
    LexiconVersion.objects.select_for_update(no_key=True).get(kind=Kind.STARTER)


@action(Role.ADMIN)
def save_changes(
    actor: User | None, language: str, edits: Edits, kind: str = Kind.EDIT, note: str = ""
) -> LexiconVersion | None:
    """Workers then refresh the stored posts. Returns None if nothing would change."""
    lock_lexicon()
    changes = changes_of(language, edits)
    if not changes:
        return None
    version = LexiconVersion.objects.create(
        language=language, kind=kind, note=note[:200], created_by=actor, unchecked=highest_post_id()
    )
    rows = (
        TermChange(version=version, key=key, before=to_json(before), after=to_json(after))
        for key, before, after in changes
    )
    TermChange.objects.bulk_create(rows, batch_size=1000)
    for some in _slices(changes):
        Term.objects.filter(language=language, key__in=[change.key for change in some]).delete()
        listed = {change.key: change.after for change in some if change.after}
        insert_terms(language, listed)
        Proposal.objects.filter(language=language, key__in=listed).update(status=Proposal.Status.APPROVED)
    audit(actor, "change_terms", f"version {version.pk}", language=language, kind=kind, terms=len(changes))
    return version


def _slices(items: Sequence[Item]) -> Iterator[Sequence[Item]]:
    return (items[start : start + 5000] for start in range(0, len(items), 5000))


def stored_changes(rows: QuerySet[TermChange]) -> list[Change]:
    return [Change.from_json(*row) for row in rows.values_list("key", "before", "after")]


def undoing(version: LexiconVersion) -> Edits:
    """Puts the version's terms back as they were before it, and leaves all others alone."""
    return {change.key: change.before for change in stored_changes(version.changes.order_by("pk"))}


def restoring(version: LexiconVersion, language: str) -> Edits:
    """Makes the language's terms what they were at the version."""
    later = TermChange.objects.filter(version__gt=version, version__language=language)
    return {change.key: change.before for change in stored_changes(later.order_by("-pk"))}
