from ninja import Router
from pydantic import BaseModel, Field

from moderation.accounts.models import Scope
from moderation.api.events.schemas import AppealState
from moderation.api.rest.base import Call, operation, own_post
from moderation.api.rest.fields import Body, Name
from moderation.review.appeals.actions import MAX_TEXT_LENGTH, file_appeal
from moderation.review.reports.actions import MAX_COMMENT_LENGTH, report_post

router = Router(tags=["Reports and appeals"])


class NewReport(Body):
    post_id: Name
    category: str | None = Field(None, max_length=50, examples=["insult"], description="One of the policy's.")
    comment: str | None = Field(None, max_length=MAX_COMMENT_LENGTH)
    reporter: Name | None = Field(
        None, description="Counts once for each post, and is stored only as a hash."
    )


class ReportReceipt(BaseModel):
    id: int
    in_queue: bool = Field(description="False if a moderator has already decided this text.")


class NewAppeal(Body):
    post_id: Name
    text: str | None = Field(None, max_length=MAX_TEXT_LENGTH, description="The author's reasons.")


@router.post("/reports", summary="Report a post", **operation(Scope.REPORT, ReportReceipt, 404, 409))
def report(request: Call, given: NewReport) -> ReportReceipt:
    """Brings a submitted post before a moderator, whatever its score. Its outcome stays until they decide."""
    post = own_post(request.auth, given.post_id)
    filed = report_post(None, post.pk, given.category or "", given.comment or "", given.reporter or "")
    post.refresh_from_db(fields=["queue_at"])
    return ReportReceipt(id=filed.pk, in_queue=post.queue_at is not None)


@router.post("/appeals", summary="Appeal a removal", **operation(Scope.REPORT, AppealState, 404, 409))
def appeal(request: Call, given: NewAppeal) -> AppealState:
    """Another moderator decides, and an event tells the result. A repeat returns the same appeal."""
    post = own_post(request.auth, given.post_id)
    return AppealState.model_validate(file_appeal(None, post.pk, given.text or ""))
