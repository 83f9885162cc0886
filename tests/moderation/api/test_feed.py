import threading

import pytest
from django.db import connection, transaction
from django.db.models import F

from moderation.api.events.publishing import TIME_TO_UNDO
from moderation.jobs.sweep import work_off
from moderation.posts import states
from moderation.posts.models import OutcomeEvent
from moderation.posts.policy import current_policy
from moderation.review.choices import Choice
from moderation.review.decisions import decide_batch
from moderation.review.undo import undo, undo_batch
from tests.fixtures.api import RUDE
from tests.fixtures.review import decide


def outcomes(platform):
    return [change["outcome"] for change in platform.changes()]


def let_the_minute_pass():
    OutcomeEvent.objects.update(at=F("at") - TIME_TO_UNDO)


def test_the_cursor_gives_each_event_once(platform):
    for number in range(5):
        platform.submit(number)
    work_off()
    seen, page = [], {"cursor": 0, "has_more": True}
    while page["has_more"]:
        page = platform.get("/api/v1/events", {"cursor": page["cursor"], "limit": 2}).json()
        seen += [event["data"]["post_id"] for event in page["events"]]
    assert sorted(seen) == list("01234")
    after = platform.get("/api/v1/events", {"cursor": page["cursor"]}).json()
    assert after == {"events": [], "cursor": page["cursor"], "has_more": False}


def test_events_tell_how_things_stood_at_the_time(platform, moderator, held_post):
    post = held_post()
    undo(moderator, decide(moderator, post, "threat"))
    decide(moderator, post, "profanity")
    changes = platform.changes()
    assert [(each["outcome"], each["reversal"], each["category"]) for each in changes] == [
        ("held", False, None),
        ("removed", False, "threat"),
        ("held", True, None),
        ("kept", False, "profanity"),
    ]
    assert [each["sequence"] for each in changes] == sorted({each["sequence"] for each in changes})


def test_a_page_takes_few_queries(platform, moderator, held_post, django_assert_max_num_queries):
    for _ in range(20):
        decide(moderator, held_post(), "insult")
    work_off()
    with django_assert_max_num_queries(12):
        assert len(platform.changes()) == 40


class TestBulkRemoval:
    @pytest.fixture
    def batch(self, platform, moderator, held_post):
        post = held_post()
        return decide_batch(moderator, {post.pk: post.version}, Choice("insult"), current_policy())

    def test_waits_a_minute_and_holds_up_no_other_post(self, platform, batch, held_post):
        held_post()
        assert outcomes(platform) == ["held", "held"]
        assert platform.read(1)["outcome"] == "held"
        let_the_minute_pass()
        assert outcomes(platform) == ["held", "held", "removed"]
        assert platform.read(1)["outcome"] == "removed"

    def test_undone_in_time_is_never_heard_of(self, platform, moderator, batch):
        undo_batch(moderator, batch)
        assert outcomes(platform) == ["held"]
        let_the_minute_pass()
        assert outcomes(platform) == ["held"]

    def test_undone_later_is_a_reversal(self, platform, moderator, batch):
        let_the_minute_pass()
        work_off()
        undo_batch(moderator, batch)
        assert outcomes(platform) == ["held", "removed", "held"]

    def test_does_not_overtake_a_later_change(self, platform, batch):
        platform.submit("1", RUDE)
        assert outcomes(platform) == ["held", "removed", "pending"]


@pytest.mark.skipif(connection.vendor != "postgresql", reason="SQLite has one writer at a time")
@pytest.mark.django_db(transaction=True)
def test_an_event_that_commits_late_is_not_skipped(platform, make_post):
    slow, quick = make_post(), make_post()
    written, go_on = threading.Event(), threading.Event()

    def clear(post):
        with states.changing([post.pk], "scoring") as (locked,):
            states.close(locked, "cleared")

    def commit_late():
        with transaction.atomic():
            clear(slow)
            written.set()
            go_on.wait(30)
        connection.close()

    thread = threading.Thread(target=commit_late)
    thread.start()
    written.wait(30)
    clear(quick)
    (first,) = platform.changes()
    go_on.set()
    thread.join()
    (second,) = platform.changes(first["sequence"])
    assert (first["post_id"], second["post_id"]) == (quick.external_id, slow.external_id)
