from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from moderation.posts.models import Outcome


class Change(BaseModel):
    sequence: int = Field(
        description="Of two events about one post, the one with the higher number is newer."
    )
    source: str
    post_id: str
    outcome: Outcome
    previous: Outcome
    cause: str = Field(examples=["scoring", "edit", "decision", "bulk", "undo", "appeal", "automatic"])
    reversal: bool = Field(description="Whether this takes back an earlier decision.")
    score: float | None
    category: str | None
    statement: dict[str, Any] | None = Field(description="For a removal, its statement of reasons.")


class Event(BaseModel):
    """The body of a webhook, and an entry of the feed."""

    id: str = Field(examples=["evt_41"])
    type: str = Field(examples=["post.removed"])
    timestamp: datetime
    data: Change
