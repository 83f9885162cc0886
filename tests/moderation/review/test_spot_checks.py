import pytest

from moderation.posts import states
from moderation.posts.models import HoldReason, Label, Post
from moderation.posts.policy import current_policy
from moderation.review.models import SpotCheck
from moderation.review.reports.actions import report_post
from moderation.review.spot_checks import sampling
from moderation.review.spot_checks.rates import error_rates
from tests.fixtures.appeals import give_verdicts, set_policy
from tests.fixtures.review import claim, decide


def test_a_drawn_post_is_cleared_at_once_and_queued(moderator, client_of, scored_post):
    set_policy(spot_check_share=1)
    post = scored_post()
    assert list(post.events.values_list("outcome", flat=True)) == ["cleared"]
    assert (post.hold_reason, post.revision.spot_check.probability) == ("spot_check", 1)
    assert "Drawn at random" in client_of(moderator).get("/review/").text
    assert "Drawn for a spot check" in client_of(moderator).get(f"/posts/{post.pk}/").text
    decide(moderator, post, "override")
    assert post.outcome == "removed"


def test_about_the_policys_share_is_drawn(make_post):
    set_policy(spot_check_share=0.2)
    give_verdicts([make_post() for _ in range(300)], 0.1)
    assert 40 <= SpotCheck.objects.filter(probability=0.2).count() == SpotCheck.objects.count() <= 80


def test_a_backlog_lowers_the_chance_and_the_weights_still_add_up(make_post, monkeypatch):
    monkeypatch.setattr(sampling, "ROOM", 10)
    set_policy(spot_check_share=1)
    give_verdicts([make_post() for _ in range(300)], 0.1)
    chances = list(SpotCheck.objects.values_list("probability", flat=True))
    assert len(chances) < 100
    assert sum(1 / chance for chance in chances) == pytest.approx(300, rel=0.25)


def test_every_tenth_post_is_a_spot_check_while_flagged_ones_wait(moderator, scored_post):
    set_policy(spot_check_share=1)
    for score in [0.1] * 4 + [0.9] * 19:
        scored_post(score)
    order = ""
    while pk := claim(moderator):
        order += decide(moderator, Post.objects.get(pk=pk)).hold_reason[0]
    assert order == "fffffffffs" * 2 + "fss"


def test_a_later_verdict_can_still_hold_a_drawn_post(scored_post):
    set_policy(spot_check_share=1)
    post = scored_post()
    with states.changing([post.pk], "scoring") as (locked,):
        states.rescore(locked)
    give_verdicts([post], 0.9)
    assert (post.outcome, post.hold_reason) == ("held", "flagged")
    assert post.queue_at < sampling.BACK_OF_QUEUE


def test_posts_that_came_with_a_label_are_neither_drawn_nor_counted(make_post):
    set_policy(spot_check_share=1)
    post = make_post()
    post.label = Label.objects.create(revision=post.revision, offensive=False, origin="imported")
    post.save()
    give_verdicts([post], 0.1)
    assert (post.queue_at, error_rates(Post.objects.all())) == (None, (0, 0, None, None, None))


def test_the_rates_are_weighted_and_ignore_what_reports_brought(moderator, scored_post):
    for name in ["accept"] * 4:
        decide(moderator, scored_post(0.95), name)
    for name in ["accept", "override"]:
        decide(moderator, scored_post(0.55), name)
        scored_post(0.55)
    for probability, name in [(0.5, "override"), (0.25, "accept"), (0.25, "accept")]:
        post = scored_post()
        SpotCheck.objects.create(revision=post.revision, probability=probability)
        decide(moderator, post, name)
    for _ in range(7):
        post = scored_post()
        report_post(None, post.pk)
        decide(moderator, post, "override")

    rates = error_rates(Post.objects.all())
    assert (rates.flagged, rates.unflagged, rates.missed.judged) == (8, 10, 3)
    estimates = [rates.precision, rates.wrongly_flagged, rates.missed, rates.recall]
    assert [each.value for each in estimates] == pytest.approx([6 / 8, 2 / 8, 2 / 10, 6 / 8])


def test_settled_votes_are_confirmed_with_one_choice(moderator, client_of, scored_post):
    post = scored_post()
    with states.changing([post.pk], "votes") as (locked,):
        locked.label = Label.objects.create(
            revision=post.revision, offensive=True, category="abuse", origin="voted"
        )
        states.queue(locked, HoldReason.SETTLED, current_policy())
    assert "The votes say: offensive (Abuse)" in client_of(moderator).get("/review/").text
    decide(moderator, post, "confirm")
    assert (post.outcome, post.label.category) == ("removed", "abuse")
