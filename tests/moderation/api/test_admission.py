import pytest
from django.utils import timezone

from moderation.accounts.models import ApiKey, Scope
from moderation.api.admission import RateLimiter
from moderation.api.refusals import TooManyRequests
from tests.fixtures.api import Platform

CALLS = [
    ("POST", "/api/v1/posts", "submit"),
    ("POST", "/api/v1/batches", "submit"),
    ("POST", "/api/v1/score", "score"),
    ("GET", "/api/v1/posts/1", "read"),
    ("GET", "/api/v1/events", "read"),
    ("POST", "/api/v1/reports", "report"),
    ("POST", "/api/v1/appeals", "report"),
    ("POST", "/api/v1/erasures", "erase"),
    ("POST", "/v1alpha1/comments:analyze", "score"),
    ("POST", "/v1alpha1/comments:suggestscore", "submit"),
    ("POST", "/v1/moderations", "score"),
]


@pytest.mark.parametrize(("method", "path", "scope"), CALLS)
def test_each_call_needs_a_live_key_with_its_scope(method, path, scope, make_platform, client_of, admin):
    def status(client):
        return client.generic(method, path, "{}", "application/json").status_code

    allowed = make_platform(scopes=[scope])
    assert status(allowed) in (200, 400, 404, 422)
    assert status(make_platform(scopes=[other for other in Scope.values if other != scope])) == 403
    assert status(Platform("fdk_unknown")) == status(client_of(admin)) == 401
    ApiKey.objects.update(revoked_at=timezone.now())
    assert status(allowed) == 401


def test_a_key_opens_no_page(platform):
    assert platform.get("/posts/").status_code == 302


def test_the_rate_limit_is_per_key_and_says_when_to_return(make_platform):
    limited, other = make_platform(per_minute=2), make_platform(per_minute=2)
    responses = [limited.get("/api/v1/events") for _ in range(3)]
    assert [response.status_code for response in responses] == [200, 200, 429]
    assert 1 <= int(responses[2]["Retry-After"]) <= 30
    assert limited.post("/v1alpha1/comments:analyze", {}).json()["error"]["status"] == "RESOURCE_EXHAUSTED"
    assert limited.post("/v1/moderations", {}).json()["error"]["code"] == "rate_limit_exceeded"
    assert other.get("/api/v1/events").status_code == 200


def test_the_allowance_refills_evenly_up_to_one_minute():
    limiter, key = RateLimiter(), ApiKey(per_minute=2)
    for now in (0, 0, 30, 1000, 1000):
        limiter.take(key, now)
    with pytest.raises(TooManyRequests) as refusal:
        limiter.take(key, 1010)
    assert refusal.value.seconds in (20, 21)
