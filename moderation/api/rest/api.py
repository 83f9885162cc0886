import json
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI, Swagger
from ninja.errors import HttpError, ValidationError
from ninja.parser import Parser
from ninja.renderers import BaseRenderer
from pydantic_core import to_json

from moderation.accounts.refusals import Refusal
from moderation.api.bodies import json_response, read_json
from moderation.api.refusals import TooLarge, with_status
from moderation.api.rest import complaints, erasure, feed, posts, scores

DESCRIPTION = """Submit posts, and act on their outcomes. A key reaches only the posts of its own source.

A post is `pending` until it is scored, and then `cleared`, or `held` until it is `kept` or `removed`.
Each change is an event, which the feed lists and webhooks send."""
MOST_PROBLEMS = 20


class RepairingParser(Parser):
    def parse_body(self, request: HttpRequest) -> dict[str, Any]:
        return read_json(request)


class Renderer(BaseRenderer):
    """Writes times as webhooks do, which Django's encoder would round."""

    media_type = "application/json"

    def render(self, request: HttpRequest, data: Any, *, response_status: int) -> bytes:
        return to_json(data)


class Invalid(Refusal):
    status = 422


class Reference(Swagger):
    """Unless it is an installed app, ninja's own page loads its script from another host."""

    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        # By default the page would send the specification to a validator on the internet.
        options = self.settings | {"url": self.get_openapi_url(api, kwargs), "validatorUrl": None}
        return render(request, self.template, {"swagger_settings": json.dumps(options), "api": api})


api = NinjaAPI(
    title="Flagdesk API",
    version="1",
    description=DESCRIPTION,
    urls_namespace="rest",
    parser=RepairingParser(),
    renderer=Renderer(),
    docs=Reference(),
)
for module in (posts, scores, feed, complaints, erasure):
    api.add_router("", module.router)


@api.exception_handler(Refusal)
def refused(request: HttpRequest, refusal: Any) -> HttpResponse:
    return with_status(json_response({"detail": str(refusal)}), refusal)


@api.exception_handler(HttpError)
def unreadable(request: HttpRequest, error: Any) -> HttpResponse:
    return refused(request, Refusal(str(error.__cause__ or error)))


@api.exception_handler(RequestDataTooBig)
def too_large(request: HttpRequest, error: Any) -> HttpResponse:
    return refused(request, TooLarge())


@api.exception_handler(ValidationError)
def invalid(request: HttpRequest, error: Any) -> HttpResponse:
    problems = [
        {"field": field_name(problem["loc"]), "message": problem["msg"]}
        for problem in error.errors[:MOST_PROBLEMS]
    ]
    detail = "{field}: {message}".format_map(problems[0])
    return with_status(json_response({"detail": detail, "problems": problems}), Invalid())


def field_name(location: tuple[Any, ...]) -> str:
    """A location starts with the part of the request and, in a body, the name of the view's argument."""
    return ".".join(map(str, location[2 if location[0] == "body" else 1 :]))[:200] or "body"
