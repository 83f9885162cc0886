"""The kinds of values that requests hold, with the limits that files have too."""

from datetime import UTC, datetime
from typing import Annotated, Any

import orjson
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from moderation.api.limits import MAX_EXTRA_BYTES
from moderation.files.limits import MAX_JSON_DEPTH, MAX_LINK_LENGTH, MAX_NAME_LENGTH, MAX_POST_LENGTH
from moderation.files.posts import language_code


class Body(BaseModel):
    # A misspelt field would otherwise be dropped without a word.
    model_config = ConfigDict(extra="forbid", strict=True)


def whole_number_as_text(value: Any) -> Any:
    return str(value) if type(value) is int else value


def not_blank(text: str) -> str:
    if not text.strip():
        raise ValueError("it is blank")
    return text


def known_language(name: str) -> str:
    if code := language_code(name):
        return code
    raise ValueError("give an ISO 639-1 code, such as 'en' or 'de-AT'")


def in_utc(time: datetime) -> datetime:
    if not 1900 <= time.year <= 3000:
        raise ValueError("the year must be from 1900 to 3000")
    return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)


def is_deeper(value: Any, levels: int) -> bool:
    if not isinstance(value, dict | list):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(is_deeper(part, levels - 1) for part in parts)


def small(fields: dict[str, Any]) -> dict[str, Any]:
    if is_deeper(fields, MAX_JSON_DEPTH) or len(orjson.dumps(fields)) > MAX_EXTRA_BYTES:
        raise ValueError(f"it may have {MAX_EXTRA_BYTES:,} bytes and {MAX_JSON_DEPTH} levels")
    return fields


NAME_RULES: dict[str, Any] = {"min_length": 1, "max_length": MAX_NAME_LENGTH, "pattern": r"^[^\x00-\x1f]*$"}
NameInPath = Annotated[str, Field(**NAME_RULES)]
Name = Annotated[NameInPath, BeforeValidator(whole_number_as_text, json_schema_input_type=NameInPath | int)]
Text = Annotated[str, Field(min_length=1, max_length=MAX_POST_LENGTH), AfterValidator(not_blank)]
Language = Annotated[str, Field(max_length=20, examples=["en"]), AfterValidator(known_language)]
Time = Annotated[datetime, Field(strict=False), AfterValidator(in_utc)]
Link = Annotated[str, Field(max_length=MAX_LINK_LENGTH, pattern=r"^https?://")]
Extra = Annotated[dict[str, Any], AfterValidator(small)]
