from ninja import Query, Router
from pydantic import BaseModel, Field

from moderation.accounts.models import Scope
from moderation.api.events.payloads import payloads
from moderation.api.events.publishing import publish
from moderation.api.events.schemas import Event
from moderation.api.models import FeedEntry
from moderation.api.rest.base import Call, operation

router = Router(tags=["Events"])


class Window(BaseModel):
    cursor: int = Field(
        0, ge=0, le=2**53, description="The cursor of the last answer; 0 starts at the beginning."
    )
    limit: int = Field(100, ge=1, le=1000)


class Feed(BaseModel):
    events: list[Event]
    cursor: int = Field(description="Ask with this next time, also when there were no events.")
    has_more: bool


@router.get("/events", summary="Read the feed of changes", **operation(Scope.READ, Feed))
def read_feed(request: Call, window: Query[Window]) -> Feed:
    """Every change of outcome after the cursor, oldest first. None is skipped, and none comes twice."""
    publish()
    entries = FeedEntry.objects.filter(source=request.auth.source, pk__gt=window.cursor).order_by("pk")
    found = list(entries.values_list("pk", flat=True)[: window.limit + 1])
    page = found[: window.limit]
    return Feed(
        events=list(payloads(page).values()),
        cursor=page[-1] if page else window.cursor,
        has_more=len(found) > window.limit,
    )
