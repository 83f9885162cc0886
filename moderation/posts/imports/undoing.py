"""Takes an import back. Whatever people have worked on since stays."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from django.db import models
from django.db.models import F, Q
from django.db.models.deletion import get_candidate_relations_to_delete
from django.utils.translation import gettext as _

from classifiers.values import Progress
from moderation.accounts.models import User
from moderation.posts import states
from moderation.posts.bulk import by_index
from moderation.posts.imports.batches import id_batches, short_transaction
from moderation.posts.models import HoldReason, Import, ImportChange, Label, Outcome, Policy, Post, Revision
from moderation.posts.policy import current_policy

Model = type[models.Model]
BY_PEOPLE = Q(origin__in=Label.BY_PEOPLE)
# Reasons that would hold a pending post wrongly, or for something that is over, and what takes their place.
WHILE_PENDING: dict[str, str] = {
    HoldReason.SPOT_CHECK: "",
    HoldReason.DISPUTED: HoldReason.REQUESTED,
    HoldReason.APPEALED: HoldReason.EDITED,
}


def take_back(entry: Import, report: Progress) -> None:
    done = 0
    for undo, rows in ((_revert, entry.changes.all()), (_delete, Post.objects.filter(imported_with=entry))):
        for ids in id_batches(rows):
            with short_transaction(), by_index():
                undo(ids)
                done += len(ids)
                report(done, entry.stored, _("Undoing"))
    spared = entry.changes.count() + Post.objects.filter(imported_with=entry).count()
    Import.objects.filter(pk=entry.pk).update(status=Import.Status.UNDONE, spared=spared)


def _revert(change_ids: list[int]) -> None:
    changes = {
        change.post_id: change
        for change in ImportChange.objects.filter(pk__in=change_ids).select_related("old_revision")
    }
    with states.changing(changes, "undo") as posts:
        edited = [pk for pk, change in changes.items() if change.revision_id != change.old_revision_id]
        worked_on, policy = _worked_on(edited, since_edit=True), current_policy()
        reverted = []
        for post in posts:
            change = changes[post.pk]
            as_left = post.revision_id == change.revision_id and post.label_id == change.label_id
            if not as_left or post.erased_at or post.pk in worked_on:
                continue
            if change.revision_id != change.old_revision_id:
                _take_edit_back(post, change, policy)
            elif change.old_label_id is None and post.outcome != Outcome.REMOVED:
                # The label may be what kept the post out of the queue.
                _reconsider(post, change)
            post.label_id = change.old_label_id
            reverted.append(change.pk)
        ImportChange.objects.filter(pk__in=reverted).delete()


def _take_edit_back(post: Post, change: ImportChange, policy: Policy) -> None:
    states.reopen(post, change.old_revision)
    post.language, post.language_given = change.old_language, bool(change.old_language)
    reason = change.old_hold_reason
    if change.old_outcome in (Outcome.KEPT, Outcome.REMOVED):
        states.close(post, change.old_outcome)
        if reason:
            states.queue(post, HoldReason.REQUESTED if reason == HoldReason.DISPUTED else reason, policy)
    else:
        post.hold_reason = WHILE_PENDING.get(reason, reason)


def _reconsider(post: Post, change: ImportChange) -> None:
    if post.hold_reason in ("", HoldReason.REQUESTED):
        states.close(post, Outcome.PENDING)
        post.hold_reason = WHILE_PENDING.get(change.old_hold_reason, change.old_hold_reason)
        states.rescore(post)


def _delete(post_ids: list[int]) -> None:
    # The lock keeps a decision from arriving between the check and the deletion.
    ids = list(
        Post.objects.select_for_update().filter(pk__in=post_ids).order_by("pk").values_list("pk", flat=True)
    )
    edited = Revision.objects.filter(post__in=ids, pk__lt=F("post__revision_id")).values_list(
        "post", flat=True
    )
    relabelled = ImportChange.objects.filter(post__in=ids).values_list("post", flat=True)
    unused = Post.objects.filter(pk__in={*ids} - {*edited, *relabelled} - _worked_on(ids))
    # An erased post's row is what keeps it from being imported again.
    unused = unused.filter(erased_at=None)
    unused.update(revision=None, label=None)
    unused.only("pk").delete()


def _worked_on(post_ids: list[int], since_edit: bool = False) -> set[int]:
    """Those of the posts that something made by a person points to, be it about an earlier text."""
    found: set[int] = set()
    for holder, path in _peoples_work():
        rows = holder._base_manager.filter(BY_PEOPLE if holder is Label else Q(), **{f"{path}__in": post_ids})
        if since_edit:
            rows = rows.filter(created_at__gte=F(f"{path}__revision__created_at"))
        found.update(rows.values_list(path, flat=True))
    return found


@cache
def _peoples_work() -> list[tuple[Model, str]]:
    return list(_holders(Post, (Post,)))


def _holders(model: Model, passed: tuple[Model, ...]) -> Iterator[tuple[Model, str]]:
    """The models that would be deleted with this one and name a person, or that forbid its deletion.

    They are found by their relations, as decisions and votes belong to apps that this one cannot import.
    Each comes with the lookup that leads from it to `model`.
    """
    relation: Any
    for relation in get_candidate_relations_to_delete(model._meta):
        holder, name = relation.related_model, relation.field.name
        if holder in passed or relation.on_delete in (models.SET_NULL, models.DO_NOTHING):
            continue
        # A row that goes with its user, such as a skip, is no work to keep.
        names_person = any(
            field.related_model is User and getattr(field.remote_field, "on_delete", None) is models.PROTECT
            for field in holder._meta.concrete_fields
        )
        if names_person or relation.on_delete is not models.CASCADE:
            yield holder, name
        if holder is Label or not names_person:
            yield from ((further, f"{path}__{name}") for further, path in _holders(holder, (*passed, holder)))
