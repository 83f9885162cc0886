import pytest

from lexicon.terms import Hit
from moderation.accounts.refusals import Refusal
from moderation.posts.models import Label, Post
from moderation.posts.policy import current_policy
from moderation.review import undo
from moderation.review.appeals.actions import file_appeal
from moderation.review.automatic import actions
from moderation.review.models import ApprovedModel, SpotCheck
from moderation.review.reasons.statements import statements_for
from moderation.review.reports.actions import report_post
from moderation.scoring.catalogue import named_version
from moderation.scoring.learning.labels import training_examples
from tests.fixtures.appeals import give_verdicts, set_policy
from tests.fixtures.review import claim, decide

PAGE = "/policy/automatic/"


@pytest.fixture
def turned_on(scored_post):
    set_policy(auto_remove_from=0.9)
    for name in ("fast", "lexicon"):
        ApprovedModel.objects.create(version=named_version(name, "en"))


def hit(text, word, always_flag=False):
    start = text.index(word)
    return [Hit(start=start, end=start + len(word), term=word, score=0.9, always_flag=always_flag)]


def test_it_is_off_by_default(scored_post):
    assert scored_post(1.0).outcome == "held"


def test_a_removal_is_marked_as_automated_and_is_no_label(turned_on, scored_post):
    post = scored_post(0.95)
    assert list(post.events.values_list("outcome", "cause")) == [("removed", "automatic")]
    assert post.decisions.values_list("kind", "moderator", "category").get() == ("automatic", None, "insult")
    assert (Label.objects.count(), training_examples("en", "fast")) == (0, [])
    statement = statements_for([post], current_policy())[post.pk]
    assert statement.automated and statement.data["automated_decision"] == "AUTOMATED_DECISION_FULLY"


@pytest.mark.parametrize(
    "verdict",
    [{"score": 0.89}, {"category": "profanity"}, {"stand_in": True}, {"language": "de"}],
    ids=["below", "kept category", "stand-in", "unmeasured model"],
)
def test_these_wait_for_a_person(turned_on, scored_post, verdict):
    assert scored_post(**{"score": 0.99, **verdict}).outcome == "held"


@pytest.mark.parametrize(
    ("text", "options", "outcome"),
    [
        ("Shut up, you stupid fucking idiot", {}, "removed"),
        ("Shut up, you stupid fucking idiot", {"always_flag": True}, "held"),
        ("Shut up, you stupid fucking idiot", {"model": "lexicon"}, "held"),
        ("idiot!", {}, "held"),
        ("Thanks for the lovely talk on the novel, I enjoyed the chapter about the idiot a lot", {}, "held"),
    ],
)
def test_a_term_alone_never_removes_a_post(turned_on, scored_post, text, options, outcome):
    hits = hit(text, "idiot", options.get("always_flag", False))
    assert scored_post(0.99, text, hits=hits, model=options.get("model", "fast")).outcome == outcome


def test_a_reported_post_waits_for_a_person(turned_on, make_post):
    post = make_post()
    report_post(None, post.pk)
    assert give_verdicts([post], 0.99)[0].outcome == "held"


def test_some_are_spot_checked_even_with_other_spot_checks_off(turned_on, moderator, make_post):
    give_verdicts([make_post() for _ in range(100)], 0.99)
    assert 3 <= SpotCheck.objects.filter(probability=0.1).count() <= 20
    post = Post.objects.get(pk=claim(moderator))
    assert (post.outcome, post.hold_reason) == ("removed", "spot_check")
    decide(moderator, post, "override")
    assert post.outcome == "kept"


def test_it_is_overridden_rather_than_undone(turned_on, moderator, scored_post):
    with pytest.raises(Refusal, match="Override it instead"):
        undo.undo(moderator, scored_post(0.99).decisions.get())


def test_any_moderator_decides_its_appeal(turned_on, moderator, admin, client_of, scored_post):
    post = scored_post(0.99)
    file_appeal(None, post.pk)
    assert "Removed automatically (Insult)" in client_of(moderator).get("/review/").text
    assert decide(moderator, post, "uphold").label.category == "insult"


def test_an_admin_sees_the_precision_then_turns_it_on_and_off(admin, client_of, scored_post):
    client, version = client_of(admin), named_version("fast", "en")
    for name in ["accept"] * 18 + ["relabel:profanity"]:
        decide(admin, scored_post(0.97), name)
    decide(admin, scored_post(0.6), "override")
    with pytest.raises(Refusal, match="20 posts or more"):
        actions.turn_on(admin, 0.9, [version.pk])
    decide(admin, scored_post(0.97), "override")

    assert PAGE in client.get("/policy/").text
    page = client.get(PAGE, {"threshold": "0.9"}).text
    assert "90.0%" in page and "(68.3%–98.8%)" in page
    client.post(PAGE + "on/", {"threshold": "0.9", "version": version.pk})
    assert scored_post(0.95).outcome == "removed"
    client.post(PAGE + "off/")
    assert scored_post(0.95).outcome == "held"


@pytest.mark.parametrize("threshold", ["nan", "2", "", "1e999"])
def test_a_bad_threshold_is_refused(admin, client_of, threshold):
    client = client_of(admin)
    assert "errorlist" in client.get(PAGE, {"threshold": threshold}).text
    assert client.post(PAGE + "on/", {"threshold": threshold}).status_code == 400


@pytest.mark.parametrize("path", ["", "on/", "off/"])
def test_moderators_are_kept_out(moderator, client_of, path):
    assert client_of(moderator).post(PAGE + path).status_code == 403
