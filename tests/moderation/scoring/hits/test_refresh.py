import pytest

from lexicon.terms import Term
from moderation.curation import models
from moderation.curation.changes import changes_of
from moderation.curation.values import by_key
from moderation.jobs.sweep import work_off
from moderation.posts.models import Label, OutcomeEvent, Post
from moderation.scoring.backlog import claim_batch
from moderation.scoring.catalogue import activate_model, named_version
from moderation.scoring.hits import scan
from moderation.scoring.hits.preview import preview
from moderation.scoring.hits.tally import count_hits, suggested_score
from moderation.scoring.models import Hit, Prediction
from moderation.scoring.results import store_verdicts
from moderation.scoring.scorer import Scorer

MILD = "Good morning and thank you, dear f0pdoodle"


@pytest.fixture(autouse=True)
def no_spot_checks_and_short_steps(db, monkeypatch):
    policy = Scorer().policy
    policy.spot_check_share = 0
    policy.save()
    monkeypatch.setattr(scan, "IDS_IN_STEP", 50)


@pytest.fixture
def scored(make_post):
    def make(text, offensive=None, language="en"):
        post = make_post(text, language=language, language_given=True)
        work_off()
        if offensive is not None:
            label = Label.objects.create(revision=post.revision, offensive=offensive, origin="decided")
            outcome = "removed" if offensive else "kept"
            Post.objects.filter(pk=post.pk).update(
                label=label, outcome=outcome, queue_at=None, hold_reason=""
            )
        return post

    return make


def states_of(*posts):
    return [Post.objects.values_list("outcome", "hold_reason").get(pk=post.pk) for post in posts]


def counts(edits):
    effects = preview(changes_of("en", edits), "en")
    return {name: effect["count"] for name, effect in effects.items() if effect["count"]}


def test_a_term_moves_undecided_posts_as_previewed_and_no_model_runs(scored, save_terms):
    posts = [scored(MILD), scored("You fucking idiot fopdoodle"), scored(MILD, False), scored(MILD, True)]
    posts.append(scored("Guten Morgen, fopdoodle", language="de"))
    before, predictions = states_of(*posts), Prediction.objects.count()
    assert before[:2] == [("cleared", ""), ("held", "flagged")]

    term = Term("fopdoodle", 0.75)
    assert counts(by_key([term])) == {"enter": 1, "highlights": 4, "agree": 1, "disagree": 1}
    assert states_of(*posts) == before
    version = save_terms(term)
    work_off()
    assert states_of(*posts) == [("held", "term"), *before[1:]]
    assert Hit.objects.filter(term="fopdoodle", lexicon_version=version).count() == 4

    assert counts({"fopdoodle": None}) == {"leave": 1, "highlights": 4, "agree": 1, "disagree": 1}
    save_terms(without=["fopdoodle"])
    work_off()
    assert states_of(*posts) == before
    assert not Hit.objects.filter(term="fopdoodle").exists()
    assert Prediction.objects.count() == predictions
    assert OutcomeEvent.objects.filter(cause="lexicon").count() == 2


def test_a_weak_term_only_highlights(scored, save_terms):
    post = scored(MILD)
    assert counts(by_key([Term("fopdoodle", 0.5)])) == {"highlights": 1}
    save_terms(Term("fopdoodle", 0.5))
    work_off()
    assert states_of(post) == [("cleared", "")]
    assert list(Hit.objects.values_list("start", "end")) == [(33, 42)]


def test_where_the_lexicon_is_the_model_scores_follow(admin, scored, save_terms):
    activate_model(admin, named_version("lexicon", "en"))
    posts = [scored(MILD), scored("You idiot")]
    edits = [Term("fopdoodle", 0.5), Term("idiot", 0.25)]
    assert counts(by_key(edits)) == {"enter": 1, "leave": 1, "highlights": 2}
    save_terms(*edits)
    work_off()
    assert states_of(*posts) == [("held", "flagged"), ("cleared", "")]
    assert list(Post.objects.order_by("pk").values_list("score", flat=True)) == [0.5, 0.25]


def test_a_post_that_is_being_scored_does_not_miss_the_change(make_post, save_terms):
    post = make_post(MILD, language="en", language_given=True)
    scorer, claimed = Scorer(), claim_batch()
    verdicts = scorer.score([MILD], ["en"])
    save_terms(Term("fopdoodle"))
    work_off(["general"])
    store_verdicts(claimed, verdicts, scorer)
    work_off()
    assert states_of(post) == [("held", "term")]


def test_terms_count_their_posts_and_suggest_a_score(scored):
    for offensive in (None, True, False, False, False, False):
        scored("idiot, idiot", offensive)
    count_hits()
    rows = models.Term.objects.filter(key="idiot").order_by("language")
    counted = rows.values_list("posts", "judged", "upheld", "suggested_score")
    assert list(counted) == [(0, 0, 0, None), (6, 5, 1, 0.25)]


@pytest.mark.parametrize(("judged", "upheld", "expected"), [(4, 0, None), (10, 6, None), (100, 50, 0.5)])
def test_a_score_is_suggested_only_on_enough_evidence(judged, upheld, expected):
    assert suggested_score(0.75, judged, upheld) == expected
