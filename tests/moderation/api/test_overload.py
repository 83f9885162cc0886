import threading
from contextlib import ExitStack

import pytest

from moderation.api import direct, load
from moderation.scoring.catalogue import activate_model, store_model
from tests.fixtures.api import RUDE

BODIES = {
    "/v1alpha1/comments:analyze": {"comment": {"text": RUDE}, "requestedAttributes": {"TOXICITY": {}}},
    "/v1/moderations": {"input": RUDE},
    "/api/v1/score": {"posts": [{"text": RUDE}]},
}


@pytest.fixture
def busy(monkeypatch):
    """Every place in the full model's line is taken."""
    monkeypatch.setattr(direct, "full_model", load.Lane(1))
    with ExitStack() as others:
        for _ in range(load.MOST_IN_LINE):
            others.enter_context(direct.full_model.turn(0.001))
        yield others


@pytest.mark.parametrize("path", BODIES)
def test_the_fast_model_answers_and_says_so_until_there_is_room(platform, busy, path):
    response = platform.post(path, BODIES[path])
    assert response["Flagdesk-Degraded"] == response.json()["degraded"] == "overload"
    busy.close()
    response = platform.post(path, BODIES[path])
    assert response.status_code == 200
    assert "degraded" not in response.json()


def test_the_degraded_answer_is_the_fast_models(platform, tiny_cascade, busy):
    activate_model(None, store_model(None, tiny_cascade, "ours", "en"))
    assert platform.post("/v1/moderations", {"input": RUDE}).json()["model"] == "flagdesk-fast"
    busy.close()
    assert platform.post("/v1/moderations", {"input": RUDE}).json()["model"] == "flagdesk-ours"


def test_a_language_without_a_fast_model_is_asked_to_wait(platform, tiny_cascade, busy):
    activate_model(None, store_model(None, tiny_cascade, "ours", "fr"))
    assert platform.post("/api/v1/score", {"posts": [{"text": "Non", "language": "fr"}]}).status_code == 429


@pytest.mark.parametrize("path", BODIES)
def test_a_swamped_server_refuses_before_any_query(platform, django_assert_num_queries, path):
    token = load.waited.set(load.SWAMPED_SECONDS * 2)
    with django_assert_num_queries(0):
        response = platform.post(path, BODIES[path])
    load.waited.reset(token)
    assert (response.status_code, response["Retry-After"]) == (429, "1")


def test_a_request_knows_that_it_waited_for_a_thread():
    with load.TimedThreads(1) as threads:
        threads.submit(threading.Event().wait, 0.1)
        waited = threads.submit(load.waited.get)
    assert waited.result() > load.waited.get() == 0


def test_a_busy_endpoint_asks_the_database_only_for_the_key(platform, monkeypatch, django_assert_num_queries):
    platform.post("/api/v1/score", BODIES["/api/v1/score"])
    monkeypatch.setattr(direct, "SCORER_SECONDS", 1000)
    with django_assert_num_queries(1):
        assert platform.post("/api/v1/score", BODIES["/api/v1/score"]).status_code == 200
