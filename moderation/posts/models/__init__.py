from moderation.posts.models.imports import Import, ImportChange, ImportProblem
from moderation.posts.models.policy import Category, Policy
from moderation.posts.models.posts import LISTED, HoldReason, Label, Outcome, OutcomeEvent, Post, Revision

__all__ = [
    "LISTED",
    "Category",
    "HoldReason",
    "Import",
    "ImportChange",
    "ImportProblem",
    "Label",
    "Outcome",
    "OutcomeEvent",
    "Policy",
    "Post",
    "Revision",
]
