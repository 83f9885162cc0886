from typing import Literal, Self

from django.http import HttpResponse
from ninja import Router
from pydantic import BaseModel, Field, model_validator

from moderation.accounts.models import Scope
from moderation.api.direct import current_scorer, score_now
from moderation.api.limits import MAX_POSTS, MAX_SCORED_CHARACTERS
from moderation.api.rest.base import Call, operation
from moderation.api.rest.fields import Body, Language, Name, Text
from moderation.scoring.scorer import Verdict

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
    score: float | None = Field(description="The probability that it is offensive; null if no model reads its language.")
    flagged: bool | None
    category: str | None
    model: str | None
    hits: list[Hit]
    spans: list[Span]


class Scores(BaseModel):
    posts: list[Score]
    degraded: Literal["overload", "download"] | None = Field(
        None, description="Present if the fast model answered for the active one."
    )


@router.post("/score", summary="Score texts without storing them", **operation(Scope.SCORE, Scores))
def score(request: Call, asked: ScoreRequest) -> HttpResponse:
    texts, languages = [post.text for post in asked.posts], [post.language for post in asked.posts]
    scored = score_now(current_scorer(), texts, languages, explain=asked.explain)
    scores = map(score_of, (post.id for post in asked.posts), scored.verdicts)
    return scored.respond({"posts": [each.model_dump() for each in scores]})


def score_of(post_id: str | None, verdict: Verdict) -> Score:
    assessment = verdict.assessment
    return Score(
        id=post_id,
        language=verdict.language,
        score=assessment.score if assessment else None,
        flagged=bool(verdict.hold_reason) if assessment else None,
        category=assessment.category if assessment and verdict.hold_reason else None,
        model=verdict.version.name if verdict.version else None,
        hits=[Hit(start=hit.start, end=hit.end, term=hit.term, score=hit.score) for hit in verdict.hits],
        spans=[Span(start=start, end=end) for start, end in (assessment.spans if assessment else ())],
    )
