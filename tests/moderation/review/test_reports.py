import pytest

from moderation.accounts.refusals import Forbidden, Refusal
from moderation.review import undo
from moderation.review.models import Report
from moderation.review.reports.actions import report_post
from tests.fixtures.appeals import edit, give_verdicts, set_policy
from tests.fixtures.review import at_once, claim, decide


def report(post, times=1, **details):
    for _ in range(times):
        report_post(None, post.pk, **details)
    post.refresh_from_db()
    return post


def test_a_report_queues_a_cleared_post_without_taking_it_down(moderator, scored_post):
    post = report(scored_post(0.01))
    assert (post.outcome, post.hold_reason, claim(moderator)) == ("cleared", "reported", post.pk)
    assert post.events.count() == 1


def test_a_storm_is_one_urgent_item_and_stays_cleared_until_edited(moderator, admin, scored_post):
    flagged, once, stormed = scored_post(0.95), report(scored_post()), report(scored_post(), 50)
    assert stormed.queue_at < flagged.queue_at < once.queue_at
    assert (claim(moderator), claim(admin)) == (stormed.pk, flagged.pk)
    decide(moderator, stormed)
    assert (report(stormed, 5).outcome, stormed.queue_at, stormed.reports.count()) == ("kept", None, 55)
    edit(stormed, "Something else")
    give_verdicts([stormed], 0.1)
    assert stormed.queue_at is None
    assert report(stormed).hold_reason == "reported"


def test_one_reporter_counts_once_and_is_not_named(scored_post):
    post = report(scored_post(), 3, reporter="hilda")
    assert "hilda" not in post.reports.get().reporter


@pytest.mark.parametrize(("score", "outcome"), [(0.1, "cleared"), (0.9, "held")])
def test_a_report_before_scoring_keeps_its_urgency_and_the_verdict_gives_the_outcome(
    make_post, score, outcome
):
    post = report(make_post(), 7)
    before = post.queue_at
    give_verdicts([post], score)
    assert (post.outcome, post.hold_reason) == (outcome, "reported")
    assert post.queue_at < before


def test_an_edit_does_not_shake_off_a_report(moderator, client_of, scored_post):
    post = report(scored_post())
    edit(post, "Nothing to see")
    give_verdicts([post], 0.1)
    assert "edited after it was reported" in client_of(moderator).get("/review/").text


def test_a_reported_spot_check_moves_up(scored_post):
    flagged = scored_post(0.5, category="profanity")
    set_policy(spot_check_share=1)
    assert report(scored_post()).queue_at < flagged.queue_at


def test_a_removed_post_is_not_queued_again(removed_post):
    assert (report(removed_post).outcome, removed_post.queue_at) == ("removed", None)


def test_undo_brings_a_reported_post_back(moderator, scored_post):
    post = report(scored_post())
    undo.undo(moderator, decide(moderator, post))
    assert claim(moderator) == post.pk


def test_the_screen_and_the_history_show_the_reasons(moderator, client_of, scored_post):
    post = report(report(scored_post(), 51, category="threat"), comment="<b>He knows where I live</b>")
    screen, page = (client_of(moderator).get(url).text for url in ("/review/", f"/posts/{post.pk}/"))
    for words in ("Reported 52 times", "Threat: 51", "&lt;b&gt;He knows where I live"):
        assert words in screen
    assert "2 earlier reports are not listed" in page


@pytest.mark.parametrize("details", [{"category": "spam"}, {"comment": "x" * 2001}, {"reporter": "x" * 201}])
def test_bad_input_is_refused(scored_post, details):
    with pytest.raises(Refusal):
        report(scored_post(), **details)
    assert not Report.objects.exists()


def test_broken_characters_are_repaired(scored_post):
    post = report(scored_post(), comment="cut \ud83d\0", reporter="\ud83d")
    assert post.reports.get().comment == "cut \ufffd\ufffd"


def test_annotators_cannot_report(annotator, scored_post):
    with pytest.raises(Forbidden):
        report_post(annotator, scored_post().pk)


@pytest.mark.django_db(transaction=True)
def test_repeats_that_arrive_at_once_count_once(scored_post):
    post = scored_post()
    at_once(lambda name: report_post(None, post.pk, reporter=name), ["ann", "ann", "bob", "bob"])
    assert post.reports.count() == 2
