from moderation.review.models.checks import ApprovedModel, SpotCheck
from moderation.review.models.complaints import Appeal, Report
from moderation.review.models.decisions import Batch, Decision, Skip

__all__ = ["Appeal", "ApprovedModel", "Batch", "Decision", "Report", "Skip", "SpotCheck"]
