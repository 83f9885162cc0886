import secrets
from typing import Any

from django.http import HttpRequest, HttpResponse

from moderation.accounts.models import Scope
from moderation.accounts.refusals import Refusal
from moderation.api.admission import admit, bearer_token
from moderation.api.bodies import read_json
from moderation.api.direct import current_scorer, score_now
from moderation.api.formats import OPENAI, as_post, endpoint, queue_flagged
from moderation.api.limits import MAX_POSTS, MAX_SCORED_CHARACTERS
from moderation.api.moderations.results import result_of
from moderation.files.limits import MAX_POST_LENGTH

CODES = {401: "invalid_api_key", 403: "insufficient_permissions", 429: "rate_limit_exceeded"}


class BadInput(Refusal):
    def __init__(self, message: str, code: str, param: str = "input") -> None:
        super().__init__(message)
        self.code, self.param = code, param


def error_body(refusal: Refusal) -> dict[str, Any]:
    code, param = (refusal.code, refusal.param) if isinstance(refusal, BadInput) else (None, None)
    kind = "rate_limit_error" if refusal.status == 429 else "invalid_request_error"
    return {"message": str(refusal), "type": kind, "param": param, "code": CODES.get(refusal.status, code)}


def texts_of(given: Any) -> list[str]:
    """A list of strings is several inputs; a list of typed parts is one."""
    if given is None or given == []:
        raise BadInput("The parameter 'input' is missing or empty.", "missing_required_parameter")
    parts = given if isinstance(given, list) else [given]
    if all(isinstance(part, str) for part in parts):
        texts = parts
    elif all(
        isinstance(p, dict) and p.get("type") == "text" and isinstance(p.get("text"), str) for p in parts
    ):
        texts = ["\n".join(part["text"] for part in parts)]
    else:
        message = (
            "'input' must be a string, a list of strings or a list of text parts. Images are not assessed."
        )
        raise BadInput(message, "invalid_type")
    lengths = list(map(len, texts))
    if len(texts) > MAX_POSTS or max(lengths) > MAX_POST_LENGTH or sum(lengths) > MAX_SCORED_CHARACTERS:
        raise BadInput(
            f"'input' may hold {MAX_POSTS:,} texts of {MAX_POST_LENGTH:,} characters each, "
            f"and {MAX_SCORED_CHARACTERS:,} characters in all.",
            "input_too_long",
        )
    return texts


@endpoint(error_body)
def moderate(request: HttpRequest) -> HttpResponse:
    key = admit(bearer_token(request), Scope.SCORE)
    body = read_json(request)
    texts = texts_of(body.get("input"))
    scored = score_now(current_scorer(), texts, [None] * len(texts), attributes=True)
    for index, verdict in enumerate(scored.verdicts):
        if verdict.assessment is None:
            message = f"Input {index} seems to be in the language '{verdict.language}', which has no model."
            raise BadInput(message, "unsupported_language", f"input[{index}]")
    if not body.get("doNotStore"):
        queue_flagged(key, OPENAI, [as_post(text, None, {}) for text in texts], scored.verdicts)
    names = sorted({verdict.version.name for verdict in scored.verdicts if verdict.version})
    return scored.respond(
        {
            "id": f"modr-{secrets.token_hex(16)}",
            "model": "flagdesk-" + "+".join(names),
            "results": list(map(result_of, scored.verdicts)),
        }
    )
