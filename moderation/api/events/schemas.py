from datetime import datetime
from typing import Any

from pydantic import BaseModel, ConfigDict, Field

from moderation.posts.models import Outcome
from moderation.review.models import Appeal


class Statement(BaseModel):
    language: str
    text: str = Field(description="For the post's author.")
    data: dict[str, Any] = Field(description="Under the field names of the EU's transparency database.")
    automated: bool


class AppealState(BaseModel):
    model_config = ConfigDict(from_attributes=True)

    id: int
    status: Appeal.Status
    created_at: datetime
    closed_at: datetime | None


class Change(BaseModel):
    sequence: int = Field(
        description="Of two events about one post, the one with the higher number is newer."
    )
    source: str
    post_id: str
    outcome: Outcome
    previous: Outcome
    cause: str = Field(
        examples=["scoring", "edit", "decision", "bulk", "undo", "appeal", "automatic", "erasure"]
    )
    reversal: bool = Field(description="Whether this takes back an earlier decision.")
    score: float | None
    category: str | None
    statement: Statement | None = Field(description="For a removal, its statement of reasons.")
    appeal: AppealState | None = Field(description="The appeal that this event answers.")


class Event(BaseModel):
    """The body of a webhook, and an entry of the feed."""

    id: str = Field(examples=["evt_41"])
    type: str = Field(examples=["post.removed"])
    timestamp: datetime
    data: Change
