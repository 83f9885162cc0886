from moderation.posts.models.policy import Category, Policy
from moderation.posts.models.posts import HoldReason, Label, Outcome, OutcomeEvent, Post, Revision

__all__ = ["Category", "HoldReason", "Label", "Outcome", "OutcomeEvent", "Policy", "Post", "Revision"]
