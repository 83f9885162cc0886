from moderation.annotation.models.disputes import Assignment, Bookmark, Dispute
from moderation.annotation.models.doubts import Doubt, DoubtRun
from moderation.annotation.models.votes import Claim, Sighting, Vote, VoteImport

__all__ = [
    "Assignment",
    "Bookmark",
    "Claim",
    "Dispute",
    "Doubt",
    "DoubtRun",
    "Sighting",
    "Vote",
    "VoteImport",
]
