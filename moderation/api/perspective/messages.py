"""Perspective's requests. As with Google, fields may be in camelCase or snake_case, and null means absent."""

from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator
from pydantic.alias_generators import to_camel

from moderation.api.bodies import first_problem
from moderation.api.perspective.errors import InvalidArgument
from moderation.files.posts import language_code

MAX_TEXT_BYTES = 20_480

Token = Annotated[str, Field(max_length=2000)]


class Message(BaseModel):
    # Ignoring a misspelt doNotStore would store the comment.
    model_config = ConfigDict(
        alias_generator=to_camel, populate_by_name=True, extra="forbid", coerce_numbers_to_str=True
    )

    @model_validator(mode="before")
    @classmethod
    def without_nulls(cls, given: Any) -> Any:
        if isinstance(given, dict):
            return {name: value for name, value in given.items() if value is not None}
        return {} if given is None else given


class Comment(Message):
    text: str = ""
    type: Literal["PLAIN_TEXT", "TEXT_TYPE_UNSPECIFIED"] = "PLAIN_TEXT"


class Parameters(Message):
    score_type: Literal["PROBABILITY", "SCORE_TYPE_UNSPECIFIED"] = "PROBABILITY"
    score_threshold: float = Field(0.0, allow_inf_nan=False)


class Score(Message):
    value: float = Field(ge=0, le=1)
    type: Literal["PROBABILITY", "SCORE_TYPE_UNSPECIFIED"] = "PROBABILITY"


class SuggestedScores(Message):
    summary_score: Score | None = None
    span_scores: list[dict[str, Any]] = []


class CommentRequest(Message):
    comment: Comment = Comment()
    languages: list[str] = Field([], max_length=50)
    context: dict[str, Any] = {}
    client_token: Token | None = None
    session_id: Token | None = None
    community_id: Token | None = None

    @field_validator("languages", mode="before")
    @classmethod
    def as_list(cls, given: Any) -> Any:
        return [given] if isinstance(given, str) else given

    @classmethod
    def read(cls, body: dict[str, Any]) -> Self:
        try:
            request = cls.model_validate(body)
        except ValidationError as error:
            raise InvalidArgument("Invalid value at '{}': {}.".format(*first_problem(error))) from None
        if not request.comment.text.strip():
            raise InvalidArgument("Comment must be non-empty.", "COMMENT_EMPTY")
        if len(request.comment.text.encode()) > MAX_TEXT_BYTES:
            raise InvalidArgument(f"Comment text is longer than {MAX_TEXT_BYTES} bytes.", "COMMENT_TOO_LONG")
        return request

    @property
    def language_codes(self) -> list[str]:
        codes = [language_code(name) for name in self.languages if name]
        if None in codes:
            raise InvalidArgument("Languages must be ISO 639-1 codes, such as 'en' or 'de'.")
        return list(filter(None, codes))

    @property
    def echo(self) -> dict[str, str]:
        return {} if self.client_token is None else {"clientToken": self.client_token}

    @property
    def extra_fields(self) -> dict[str, str]:
        """What helps a moderator to find the comment on the platform."""
        return self.echo | ({"communityId": self.community_id} if self.community_id else {})


class AnalyzeCommentRequest(CommentRequest):
    requested_attributes: dict[str, Parameters] = Field({}, max_length=50)
    span_annotations: bool = False
    do_not_store: bool = False
    drop_unsupported_attributes: bool = False


class SuggestCommentScoreRequest(CommentRequest):
    attribute_scores: dict[str, SuggestedScores] = Field({}, max_length=50)
