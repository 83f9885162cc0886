"""Why a request is not served. Each format words these in its own error shape."""

from django.conf import settings
from django.http import HttpResponse

from moderation.accounts.refusals import Refusal


class Unauthenticated(Refusal):
    status = 401


class NotFound(Refusal):
    status = 404


class WrongMethod(Refusal):
    status = 405


class TooLarge(Refusal):
    status = 413

    def __init__(self) -> None:
        super().__init__(
            f"The request is larger than the limit of {settings.DATA_UPLOAD_MAX_MEMORY_SIZE:,} bytes."
        )


class TooManyRequests(Refusal):
    status = 429

    def __init__(self, message: str, seconds: int = 1) -> None:
        super().__init__(message)
        self.seconds = seconds


class Overloaded(TooManyRequests):
    def __init__(self) -> None:
        super().__init__("The server is overloaded. Try again in a moment.")


def with_status(response: HttpResponse, refusal: Refusal) -> HttpResponse:
    response.status_code = refusal.status
    if isinstance(refusal, TooManyRequests):
        response["Retry-After"] = str(refusal.seconds)
    elif isinstance(refusal, Unauthenticated):
        response["WWW-Authenticate"] = "Bearer"
    elif isinstance(refusal, WrongMethod):
        response["Allow"] = "POST"
    return response
