"""What the lexicon's tools keep of a post's words."""

from collections.abc import Collection

from moderation.curation.models import Proposal


def forget_posts(post_ids: Collection[int]) -> None:
    """A proposal that only erased posts speak for is a quote from them. An admin's answer to one stays."""
    erased = set(post_ids)
    for proposal in Proposal.objects.filter(status=Proposal.Status.WAITING).only("examples"):
        if erased.intersection(proposal.examples):
            proposal.examples = [pk for pk in proposal.examples if pk not in erased]
            if proposal.examples:
                proposal.save(update_fields=["examples"])
            else:
                proposal.delete()
