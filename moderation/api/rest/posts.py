from collections.abc import Sequence

from ninja import Path, Router
from pydantic import BaseModel, Field

from moderation.accounts.models import ApiKey, Scope
from moderation.api import actions
from moderation.api.events.publishing import outcomes_as_told
from moderation.api.events.schemas import AppealState, Statement
from moderation.api.limits import MAX_POSTS
from moderation.api.rest.base import Call, operation, own_post
from moderation.api.rest.fields import Body, Extra, Language, Link, Name, NameInPath, Text, Time
from moderation.files.posts import FilePost, id_from_text
from moderation.posts.intake import Change
from moderation.posts.models import Outcome, Post
from moderation.posts.policy import current_policy
from moderation.review.reasons.statements import statements_for

router = Router(tags=["Posts"])


class NewPost(Body):
    id: Name | None = Field(None, description="The platform's id. Without one, a hash of the text serves.")
    text: Text
    language: Language | None = Field(None, description="Detected if it is not given.")
    author: Name | None = None
    time: Time | None = Field(None, description="When it was written; UTC if it has no zone.")
    thread: Name | None = None
    parent: Name | None = Field(None, description="The id of the post that this one answers.")
    link: Link | None = None
    extra: Extra = Field({}, description="Further fields, which moderators see and exports keep.")

    model_config = {"json_schema_extra": {"examples": [{"id": "41", "text": "You idiot", "author": "u7"}]}}


class NewBatch(Body):
    posts: list[NewPost] = Field(min_length=1, max_length=MAX_POSTS)


class Receipt(BaseModel):
    id: str
    change: Change
    outcome: Outcome


class Receipts(BaseModel):
    posts: list[Receipt]


class PostState(BaseModel):
    id: str
    source: str
    outcome: Outcome
    hold_reason: str | None = Field(description="Why it waits for a person.")
    language: str | None
    score: float | None
    flagged: bool | None
    category: str | None
    erased: bool
    in_queue: bool = Field(
        description="Whether a moderator will see it, as also after a report or an appeal."
    )
    statement: Statement | None = Field(description="While it is removed, the statement of reasons.")
    appeal: AppealState | None = Field(description="The latest one.")


def submit(key: ApiKey, posts: Sequence[NewPost]) -> list[Receipt]:
    occurrences: dict[bytes, int] = {}
    records = [
        FilePost(row, post.id or id_from_text(post.text, occurrences), **post.model_dump(exclude={"id"}))
        for row, post in enumerate(posts)
    ]
    stored = actions.submit_posts(None, key, key.source, records)
    known = [each.post_id for each in stored if each.change != "added"]
    outcomes = outcomes_as_told(Post.objects.filter(pk__in=known).only("outcome"))
    return [
        Receipt(id=record.id, change=change, outcome=outcomes.get(post_id, Outcome.PENDING))
        for record, (post_id, change) in zip(records, stored, strict=True)
    ]


@router.post("/posts", summary="Submit a post", **operation(Scope.SUBMIT, Receipt))
def submit_post(request: Call, post: NewPost) -> Receipt:
    """Sending it again changes nothing. The same id with another text is an edit, which is scored anew."""
    return submit(request.auth, [post])[0]


@router.post("/batches", summary="Submit many posts", **operation(Scope.SUBMIT, Receipts))
def submit_batch(request: Call, batch: NewBatch) -> Receipts:
    """All are stored, or none. The receipts are in the order of the posts."""
    return Receipts(posts=submit(request.auth, batch.posts))


@router.get("/posts/{path:id}", summary="Read a post's outcome", **operation(Scope.READ, PostState, 404))
def read_post(request: Call, id: Path[NameInPath]) -> PostState:
    post = own_post(request.auth, id)
    outcome = outcomes_as_told([post])[post.pk]
    statement = statements_for([post], current_policy()).get(post.pk) if outcome == Outcome.REMOVED else None
    appeal = post.appeals.order_by("pk").last()
    return PostState(
        id=id,
        source=post.source,
        outcome=outcome,
        hold_reason=post.hold_reason or None,
        language=post.language or None,
        score=post.score,
        flagged=post.flagged,
        category=post.category or None,
        erased=post.erased_at is not None,
        in_queue=post.queue_at is not None,
        statement=Statement(**statement._asdict()) if statement else None,
        appeal=AppealState.model_validate(appeal) if appeal else None,
    )
