from datetime import date

import pytest

from lexicon.terms import Hit
from moderation.insights.overview.figures.everything import figures_of
from moderation.insights.overview.figures.scores import scores
from moderation.insights.overview.figures.work import periods
from moderation.posts.models import Post
from moderation.posts.policy import current_policy
from moderation.review.appeals.actions import file_appeal
from moderation.review.undo import undo
from tests.fixtures.appeals import give_verdicts
from tests.fixtures.insights import MARKUP
from tests.fixtures.review import decide


def figures(**filters):
    return figures_of(Post.objects.filter(**filters), current_policy())


def test_the_queue_and_the_decisions(judged_site):
    found = figures()
    assert [count for *_, count in found["backlog"]["ages"]] == [0, 0, 0, 2, 0, 0]
    assert [count for _, count in found["backlog"]["trend"]][1:] == [6, 2]
    # Four posts waited half an hour, and four waited two days.
    assert found["waits"] == {"median": pytest.approx(87_300, abs=60), "bands": [4, 0, 0, 4, 0, 0]}
    assert found["decisions"]["totals"] == [8, 4, 1]
    assert found["decisions"]["reasons"] == [["none", 3], ["swear_word", 1]]
    assert found["decisions"]["terms"] == [[MARKUP, 2, 4]]
    assert found["decisions"]["moderators"] == []
    assert found["error_types"] == {"rhetorical": [2, 0], "too_short": [0, 2]}


def test_undone_decisions_and_appeals_are_no_answers_and_a_post_counts_once(judged_site, moderator, admin):
    high = judged_site["high"]
    undo(moderator, decide(moderator, high[4], "override"))
    file_appeal(None, high[0].pk)
    decide(admin, high[0], "not_offensive")
    assert figures()["decisions"]["totals"] == [8, 4, 1]
    decide(admin, high[1], "override")
    assert figures()["decisions"]["totals"] == [7, 5, 1]


def test_rates_are_weighted_for_how_posts_were_sampled(judged_site):
    found = figures()
    # 6 x 4/4 + 4 x 2/4 = 8 of the 10 flagged posts are offensive, and 20 x 1/4 = 5 of the others.
    values = {name: each["value"] for name, each in found["rates"].items()}
    assert values == pytest.approx(
        {"precision": 0.8, "wrongly_flagged": 0.2, "missed": 0.25, "recall": 8 / 13}
    )
    calibration = {each["band"]: each["share"]["value"] for each in found["scores"]["calibration"]}
    assert calibration == pytest.approx({0: 0, 3: 0.5, 6: 0.5, 9: 1})


@pytest.mark.parametrize(
    ("step", "reviewed", "missed"),
    [(0, 30, 0), (35, 20, 0), (36, 10, 5), (50, 10, 5), (65, 10, 5), (66, 6, 7), (100, 0, 13)],
)
def test_what_a_threshold_would_do(judged_site, step, reviewed, missed):
    found = scores(Post.objects.all(), current_policy())
    value, low, high = found["thresholds"][step]["missed"]
    assert (found["days"], found["thresholds"][step]["reviewed"]) == (2, reviewed)
    assert value == pytest.approx(missed)
    assert low <= value <= high <= 30 - reviewed


def test_without_spot_checks_nothing_is_claimed_about_missed_posts(scored_post, moderator):
    decide(moderator, scored_post(0.9))
    decide(moderator, scored_post(0.29), "override")
    scored_post(0.1, hits=[Hit(start=0, end=1, term="a", score=1, always_flag=True)])
    steps = figures()["scores"]["thresholds"]
    assert steps[29] == {"reviewed": 3, "missed": [0, 0, 0]}
    assert steps[30] == {"reviewed": 2, "missed": None}
    assert steps[100]["reviewed"] == 1


def test_a_post_counts_for_the_version_that_scored_it_last(judged_site):
    Post.objects.filter(score=0.65).update(scoring_due_at=judged_site["low"][0].posted_at)
    give_verdicts(judged_site["middle"], 0.65, model="lexicon")
    found = {each["name"].split(",")[0]: each["precision"] for each in figures(language="en")["versions"]}
    assert {name: each["value"] for name, each in found.items()} == {"fast (en": 1, "lexicon (en": 0.5}


@pytest.mark.parametrize("days", [1, 14, 15, 365, 4000])
def test_periods_cover_every_day_once(days):
    last = date(2026, 3, 1)
    found = periods(date.fromordinal(last.toordinal() - days + 1), last)
    covered = [day for start, end in found for day in range(start.toordinal(), end.toordinal() + 1)]
    assert len(found) <= 14
    assert covered[-days:] == list(range(last.toordinal() - days + 1, last.toordinal() + 1))
