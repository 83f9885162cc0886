"""What the endpoints in other services' formats share."""

from collections.abc import Callable, Mapping, Sequence
from functools import wraps

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt

from moderation.accounts.access import public
from moderation.accounts.models import ApiKey, Scope
from moderation.accounts.refusals import Refusal
from moderation.api.actions import submit_posts
from moderation.api.bodies import json_response
from moderation.api.refusals import WrongMethod, with_status
from moderation.files.posts import FilePost, id_from_text
from moderation.scoring.scorer import Verdict

View = Callable[[HttpRequest], HttpResponse]

FORMATS = PERSPECTIVE, OPENAI = "perspective", "openai"


def endpoint(error_body: Callable[[Refusal], object]) -> Callable[[View], View]:
    """A POST view that checks its own key, and whose refusals take the format's shape."""

    def decorate(view: View) -> View:
        @wraps(view)
        def answer(request: HttpRequest) -> HttpResponse:
            try:
                if request.method != "POST":
                    raise WrongMethod("This address takes only POST.")
                return view(request)
            except Refusal as refusal:
                return with_status(json_response({"error": error_body(refusal)}), refusal)

        return public(csrf_exempt(answer))

    return decorate


def root_url(request: HttpRequest) -> str:
    return f"{settings.PUBLIC_URL}/" if settings.PUBLIC_URL else request.build_absolute_uri("/")


def source_of(key: ApiKey, format_name: str) -> str:
    """These posts have no id that the platform knows, so they stay out of its feed and webhooks."""
    return f"{key.source}/{format_name}"


def as_post(text: str, language: str | None, extra: Mapping[str, object]) -> FilePost:
    """Known by its text, so that a repeat adds nothing and a suggested score finds it."""
    return FilePost(0, id_from_text(text, {}), text, language=language, extra=extra)


def queue_flagged(
    key: ApiKey, format_name: str, posts: Sequence[FilePost], verdicts: Sequence[Verdict]
) -> None:
    """A key that may only score stores nothing."""
    flagged = [post for post, verdict in zip(posts, verdicts, strict=True) if verdict.hold_reason]
    if flagged and Scope.SUBMIT in key.scopes:
        submit_posts(None, key, source_of(key, format_name), flagged)
