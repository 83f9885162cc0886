"""Whether a request is served: the server's load, then its key's validity, scope and rate."""

import math
import threading
import time

from django.http import HttpRequest

from moderation.accounts.keys import find_key
from moderation.accounts.models import ApiKey, Scope
from moderation.accounts.refusals import Forbidden
from moderation.api.load import refuse_if_swamped
from moderation.api.refusals import TooManyRequests, Unauthenticated


class RateLimiter:
    """A bucket per key that holds a minute's requests and refills evenly."""

    def __init__(self) -> None:
        self._buckets: dict[str, tuple[float, float]] = {}
        self._lock = threading.Lock()

    def take(self, key: ApiKey, now: float) -> None:
        per_second = key.per_minute / 60
        with self._lock:
            left, then = self._buckets.get(key.token_hash, (key.per_minute, now))
            left = min(key.per_minute, left + max(now - then, 0) * per_second)
            if left < 1:
                message = f"This key may make {key.per_minute:,} requests a minute."
                raise TooManyRequests(message, math.ceil((1 - left) / per_second))
            self._buckets[key.token_hash] = (left - 1, now)


limiter = RateLimiter()


def bearer_token(request: HttpRequest) -> str:
    scheme, _, token = request.META.get("HTTP_AUTHORIZATION", "").partition(" ")
    return token if scheme.lower() == "bearer" else ""


def admit(token: str, scope: Scope) -> ApiKey:
    refuse_if_swamped()
    key = find_key(token.strip())
    if key is None:
        raise Unauthenticated("The API key is missing, unknown or revoked.")
    if scope not in key.scopes:
        raise Forbidden(f"This key lacks the scope '{scope.value}'.")
    limiter.take(key, time.monotonic())
    return key
