import threading
from datetime import timedelta

import pytest
from django.utils import timezone
from standardwebhooks.webhooks import Webhook as Verifier

from moderation.api.events.publishing import publish
from moderation.api.models import Delivery, Webhook
from moderation.api.webhooks import actions, sending
from moderation.api.webhooks.deliveries import RETRY_DELAYS
from moderation.jobs.sweep import work_off
from moderation.posts.models import OutcomeEvent
from tests.fixtures.api import RUDE


def skip_ahead():
    Delivery.objects.exclude(due_at=None).update(due_at=timezone.now())
    Webhook.objects.update(next_turn_at=timezone.now())
    work_off()


def test_each_outcome_arrives_signed_and_without_text_or_author(platform, receiver):
    platform.submit("rude", RUDE, author="mallory")
    platform.submit("polite")
    work_off()
    events = [Verifier(receiver.webhook.secret).verify(each.body, each.headers) for each in receiver.received]
    types = {event["data"]["post_id"]: event["type"] for event in events}
    assert types == {"rude": "post.held", "polite": "post.cleared"}
    assert not any(word in each.body for each in receiver.received for word in (b"idiot", b"mallory"))
    assert sorted(events, key=lambda event: event["id"]) == platform.get("/api/v1/events").json()["events"]
    skip_ahead()
    assert len(receiver.received) == 2


def test_a_webhook_hears_its_source_or_else_all_with_a_key(make_platform, make_receiver, held_post):
    make_platform("forum")
    for_keys, for_file = make_receiver(""), make_receiver("file")
    for source in ("forum", "file"):
        held_post(source=source)
    work_off()
    assert [event["data"]["source"] for event in for_keys.events] == ["forum"]
    assert [event["data"]["source"] for event in for_file.events] == ["file"]


def test_retries_back_off_then_fail_and_can_be_started_again(make_receiver, held_post, admin):
    receiver = make_receiver(answer=lambda event: 500)
    held_post()
    for delay in RETRY_DELAYS:
        skip_ahead()
        delivery = Delivery.objects.get()
        assert (delivery.due_at - delivery.tried_at, delivery.answer) == (delay, "HTTP 500")
    skip_ahead()
    assert Delivery.objects.get().status == "failed"
    receiver.answer = lambda event: 200
    actions.redeliver(admin, receiver.webhook, Delivery.objects.all())
    work_off()
    assert Delivery.objects.get().status == "delivered"
    assert len({each.headers["webhook-id"] for each in receiver.received}) == 1


def test_one_refused_event_holds_up_no_other(make_receiver, held_post):
    make_receiver(answer=lambda event: 500 if event["data"]["post_id"] == "1" else 200)
    for _ in range(9):
        held_post()
    work_off()
    assert Delivery.objects.filter(status="delivered").count() == 8


def test_an_unavailable_receiver_is_not_sent_its_whole_backlog(make_receiver, held_post):
    receiver = make_receiver(answer=lambda event: 503)
    for _ in range(12):
        held_post()
    work_off()
    assert Delivery.objects.filter(attempts=0).exists()
    receiver.answer = lambda event: 200
    skip_ahead()
    assert Delivery.objects.filter(status="delivered").count() == 12
    assert Webhook.objects.get().failed_turns == 0


def test_a_hanging_receiver_delays_no_other(make_receiver, held_post, monkeypatch):
    monkeypatch.setattr("moderation.api.webhooks.deliveries.DELIVERIES_IN_TURN", 1)
    all_arrived = threading.Event()

    def count(event):
        if len(healthy.received) == 3:
            all_arrived.set()
        return 200

    make_receiver(answer=lambda event: all_arrived.wait(30) and 200)
    healthy = make_receiver(answer=count)
    for _ in range(3):
        held_post()
    work_off()
    assert set(Delivery.objects.values_list("status", "attempts")) == {("delivered", 1)}


def test_a_silent_receiver_times_out(make_receiver, monkeypatch):
    monkeypatch.setattr(sending, "TIMEOUT_SECONDS", 0.2)
    done = threading.Event()
    answer = actions.send_test(make_receiver(answer=lambda event: done.wait(30) and 200).webhook)
    done.set()
    assert answer.status is None


def test_a_paused_webhook_and_a_dead_worker_lose_nothing(receiver, held_post):
    Webhook.objects.update(active=False)
    held_post()
    work_off()
    Webhook.objects.update(active=True, next_turn_at=timezone.now() + timedelta(minutes=1))
    work_off()
    assert not receiver.received
    skip_ahead()
    assert len(receiver.received) == 1


def test_events_of_deleted_posts_are_dropped(receiver, held_post):
    held_post()
    publish()
    OutcomeEvent.objects.all().delete()
    work_off()
    assert not receiver.received
    assert not Delivery.objects.exists()


@pytest.mark.parametrize(("days", "left"), [(29, 1), (32, 0)])
def test_the_log_is_pruned(receiver, held_post, days, left):
    held_post()
    work_off()
    Delivery.objects.update(tried_at=timezone.now() - timedelta(days=days))
    work_off()
    assert Delivery.objects.count() == left
