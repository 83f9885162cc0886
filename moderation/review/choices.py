"""What a moderator can say about a post, and the label that follows from it."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from moderation.accounts.refusals import Refusal
from moderation.posts.models import HoldReason, Label, Policy, Post
from moderation.posts.policy import outcome_for
from moderation.review.models import Decision

ACCEPT, OVERRIDE, NOT_OFFENSIVE, DISPUTE = "accept", "override", "not_offensive", "dispute"
# An appealed removal stands; the label that votes settled on takes effect.
UPHOLD, CONFIRM = "uphold", "confirm"
RELABEL = "relabel:"


@dataclass(frozen=True)
class Choice:
    # One of the words above; RELABEL is followed by a category's key.
    name: str
    target: str = ""
    reason: str = ""
    note: str = ""

    def fits(self, post: Post) -> bool:
        """Without a verdict there is nothing to accept or override."""
        if self.name == CONFIRM:
            return post.hold_reason == HoldReason.SETTLED and post.label_id is not None
        return post.flagged is not None or self.name not in (ACCEPT, OVERRIDE)

    def label_for(self, post: Post, policy: Policy) -> Label:
        target = self.target
        if self.name == CONFIRM and post.label:
            offensive, category, target = (
                post.label.offensive,
                post.label.category,
                target or post.label.target,
            )
        elif self.name in (ACCEPT, OVERRIDE):
            offensive, category = bool(post.flagged) == (self.name == ACCEPT), post.predicted_category
        elif self.name == NOT_OFFENSIVE:
            offensive, category = False, ""
        else:
            offensive, category = True, self.name.removeprefix(RELABEL)
            if category not in policy.categories or not policy.categories[category].offered:
                raise Refusal(_("The policy has no such category. Reload the page."))
        return Label(
            revision_id=post.current_id,
            offensive=offensive,
            category=category if offensive else "",
            target=target if offensive else "",
            origin=Label.Origin.DECIDED,
        )


def kind_of(label: Label, post: Post) -> Decision.Kind:
    """How a label stands to the model's verdict, whichever button gave it."""
    if post.flagged is None:
        return Decision.Kind.RELABEL
    if label.offensive != post.flagged:
        return Decision.Kind.OVERRIDE
    same_category = not label.offensive or label.category == post.predicted_category
    return Decision.Kind.ACCEPT if same_category else Decision.Kind.RELABEL


@dataclass(frozen=True)
class Offer:
    """A choice with what it would do to one post, for its button."""

    name: str
    label: Label
    outcome: str


def offer(name: str, post: Post, policy: Policy) -> Offer:
    label = Choice(name).label_for(post, policy)
    return Offer(name, label, outcome_for(label, policy))
