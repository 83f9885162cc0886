"""JSON in and out."""

import re
from typing import Any

import orjson
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from pydantic import ValidationError

from moderation.accounts.refusals import Refusal
from moderation.api.refusals import TooLarge

# An escaped backslash or a surrogate pair, which stay; else half a pair or NUL.
ESCAPES = re.compile(
    rb"(\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})|\\u(?:d[89a-f][0-9a-f]{2}|0000)", re.I
)


def body_of(request: HttpRequest) -> bytes:
    try:
        return request.body
    except RequestDataTooBig:
        raise TooLarge from None


def read_json(request: HttpRequest) -> dict[str, Any]:
    """Half an emoji and NUL become U+FFFD: a refusal would let such a post slip past many clients."""
    try:
        value = orjson.loads(ESCAPES.sub(lambda match: match[1] or rb"\ufffd", body_of(request)))
    except orjson.JSONDecodeError as error:
        raise Refusal(f"The body is not JSON in UTF-8: {error.msg}.") from None
    if not isinstance(value, dict):
        raise Refusal("The body must be a JSON object.")
    return value


def json_response(value: object) -> HttpResponse:
    return HttpResponse(orjson.dumps(value), content_type="application/json")


def first_problem(error: ValidationError) -> tuple[str, str]:
    """The field and what is wrong with it, without its value."""
    problem = error.errors()[0]
    return ".".join(map(str, problem["loc"]))[:200], problem["msg"]
