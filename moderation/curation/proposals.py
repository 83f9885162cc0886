"""Proposed terms wait here for an admin. Saving a term approves its proposal."""

from collections.abc import Collection, Sequence

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from lexicon.phrases import term_key
from lexicon.terms import Term
from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Conflict, Refusal
from moderation.curation.current import terms_by_key
from moderation.curation.models import Proposal
from moderation.curation.values import STRONG, Edits, clean_text
from moderation.posts.models import Post

EXAMPLES = 3


def waiting(language: str) -> QuerySet[Proposal]:
    return Proposal.objects.filter(language=language, status=Proposal.Status.WAITING)


@action(Role.MODERATOR)
def propose_term(actor: User | None, post: Post, words: str) -> Proposal:
    if not post.language:
        raise Refusal(_("The post's language is not known yet. Try again once it is scored."))
    text = clean_text(words.strip(" \n.,;:!?\"'“”„")).lower()
    key = term_key(text)
    if key in terms_by_key(post.language):
        raise Conflict(_("That is a term already."))
    new = {"text": text, "score": STRONG, "origin": Proposal.Origin.MODERATOR, "created_by": actor}
    proposal, _created = Proposal.objects.get_or_create(language=post.language, key=key, defaults=new)
    if proposal.status == Proposal.Status.REJECTED:
        raise Conflict(_("An admin has rejected that term before."))
    proposal.status = Proposal.Status.WAITING
    proposal.examples = list(dict.fromkeys([post.pk, *proposal.examples]))[:EXAMPLES]
    proposal.save()
    audit(actor, "propose_term", f"proposal {proposal.pk}", post=post.pk)
    return proposal


@action(Role.ADMIN)
def add_proposals(actor: User | None, proposals: Sequence[Proposal]) -> None:
    Proposal.objects.bulk_create(proposals, ignore_conflicts=True)
    audit(actor, "add_proposals", proposals=len(proposals))


@action(Role.ADMIN)
def reject_proposals(actor: User | None, language: str, ids: Collection[int]) -> int:
    count = waiting(language).filter(pk__in=ids).update(status=Proposal.Status.REJECTED)
    audit(actor, "reject_proposals", language=language, proposals=count)
    return count


def approving(language: str, scores: dict[int, float]) -> Edits:
    """The edits that make terms of these proposals, each with the admin's score."""
    return {
        proposal.key: Term(proposal.text, scores[proposal.pk])
        for proposal in waiting(language).filter(pk__in=scores)
    }
