from typing import Literal, Self

from django.http import HttpResponse
from ninja import Router
from pydantic import BaseModel, Field, model_validator

from moderation.accounts.models import Scope
from moderation.api.direct import current_scorer, score_now
from moderation.api.limits import MAX_POSTS, MAX_SCORED_CHARACTERS
from moderation.api.rest.base import Call, operation
from moderation.api.rest.fields import Body, Language, Name, Text
from moderation.scoring.records import as_record

router = Router(tags=["Scores"])


class TextToScore(Body):
    id: Name | None = Field(None, description="Comes back with the score.")
    text: Text
    language: Language | None = None


class ScoreRequest(Body):
    posts: list[TextToScore] = Field(min_length=1, max_length=MAX_POSTS)
    explain: bool = Field(False, description="Also find the words that drove the score.")

    model_config = {"json_schema_extra": {"examples": [{"posts": [{"text": "You idiot"}], "explain": True}]}}

    @model_validator(mode="after")
    def within_limit(self) -> Self:
        if sum(len(post.text) for post in self.posts) > MAX_SCORED_CHARACTERS:
            raise ValueError(f"the texts may have {MAX_SCORED_CHARACTERS:,} characters in all")
        return self


class Span(BaseModel):
    """Offsets are code points of the text; the end is not included."""

    start: int
    end: int


class Hit(Span):
    term: str
    score: float


class Score(BaseModel):
    id: str | None
    language: str
    score: float | None = Field(
        description="The probability that it is offensive; null if no model reads its language."
    )
    flagged: bool = Field(description="Whether it would be held for a person.")
    category: str | None
    model: str | None
    hits: list[Hit]
    spans: list[Span] = Field([], description="Only with `explain`.")


class Scores(BaseModel):
    posts: list[Score]
    degraded: Literal["overload", "download"] | None = Field(
        None, description="Present if the fast model answered for the active one."
    )


@router.post("/score", summary="Score texts without storing them", **operation(Scope.SCORE, Scores))
def score(request: Call, asked: ScoreRequest) -> HttpResponse:
    texts, languages = [post.text for post in asked.posts], [post.language for post in asked.posts]
    scored = score_now(current_scorer(), texts, languages, explain=asked.explain)
    pairs = zip(asked.posts, scored.verdicts, strict=True)
    return scored.respond({"posts": [as_record(post.id, verdict, asked.explain) for post, verdict in pairs]})
