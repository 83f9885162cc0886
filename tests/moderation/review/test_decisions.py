import pytest

from moderation.accounts.models import AuditEntry
from moderation.accounts.refusals import Conflict, Forbidden, Refusal
from moderation.posts import states
from moderation.posts.models import Label, Revision
from moderation.posts.policy import current_policy
from moderation.review import decisions, undo
from moderation.review.choices import Choice
from moderation.review.models import Decision
from tests.fixtures.review import at_once, claim, decide


@pytest.mark.parametrize(
    ("name", "kind", "offensive", "category", "outcome"),
    [
        ("accept", "accept", True, "insult", "removed"),
        ("override", "override", False, "", "kept"),
        ("relabel:threat", "relabel", True, "threat", "removed"),
        ("relabel:profanity", "relabel", True, "profanity", "kept"),
        ("relabel:insult", "accept", True, "insult", "removed"),
    ],
)
def test_each_decision_writes_a_label_an_outcome_and_an_audit_entry(
    moderator, held_post, name, kind, offensive, category, outcome
):
    post = held_post()
    assert decide(moderator, post, name).kind == kind
    assert (post.label.offensive, post.label.category, post.label.origin) == (offensive, category, "decided")
    assert (post.outcome, post.queue_at) == (outcome, None)
    assert post.events.latest("pk").outcome == outcome
    assert AuditEntry.objects.filter(action="decide", actor=moderator).count() == 1


def test_an_override_keeps_its_reason(moderator, held_post):
    decision = decide(moderator, held_post(), "override", reason="humour", note="A joke between friends")
    decision.refresh_from_db()
    assert (decision.reason, decision.note) == ("humour", "A joke between friends")


def test_a_disputed_post_leaves_the_queue_but_stays_held(moderator, held_post):
    post = held_post()
    decide(moderator, post, "dispute")
    assert (post.outcome, post.label, claim(moderator)) == ("held", None, None)
    assert post.disputes.filter(closed_at=None).count() == 1


def test_annotators_cannot_decide(annotator, held_post):
    with pytest.raises(Forbidden):
        decide(annotator, held_post())


def test_an_unknown_category_is_refused(moderator, held_post):
    with pytest.raises(Refusal, match="no such category"):
        decide(moderator, held_post(), "relabel:spam")


def test_a_post_without_a_verdict_can_only_be_labelled(moderator, make_post):
    post = make_post()
    with pytest.raises(Refusal, match="no verdict"):
        decide(moderator, post)
    decide(moderator, post, "not_offensive")
    assert post.outcome == "kept"


def test_a_post_that_someone_else_has_open_is_not_decided(moderator, admin, held_post):
    post = held_post()
    claim(admin)
    with pytest.raises(Conflict, match="admin has this post open"):
        decide(moderator, post)


def test_a_decision_on_an_edited_text_is_refused(moderator, held_post):
    seen = held_post()
    with states.changing([seen.pk], "edit") as (post,):
        states.reopen(post, Revision.objects.create(post=post, text="Sorry about that"))
    with pytest.raises(Conflict, match="changed while you were looking"):
        decisions.decide(moderator, seen.pk, seen.version, Choice("relabel:insult"), current_policy())


@pytest.mark.django_db(transaction=True)
def test_of_two_decisions_at_once_one_stands_and_the_other_moderator_is_told(moderator, admin, held_post):
    post, policy = held_post(), current_policy()

    def attempt(person):
        try:
            return decisions.decide(person, post.pk, post.version, Choice("accept"), policy)
        except Conflict as conflict:
            return str(conflict)

    results = at_once(attempt, [moderator, admin])
    winner = Decision.objects.get()
    assert set(results) == {winner, f"Not saved: {winner.moderator} decided this post first (Removed)."}
    assert Label.objects.count() == 1


@pytest.mark.parametrize("name", ["accept", "override", "relabel:abuse", "dispute"])
def test_undo_puts_the_post_back_and_deletes_nothing(moderator, held_post, name):
    post = held_post()
    place = post.queue_at
    held_post(category="threat")
    undo.undo(moderator, decide(moderator, post, name))
    post.refresh_from_db()
    assert (post.outcome, post.label, post.queue_at) == ("held", None, place)
    assert post.decisions.count() == 2
    assert not post.disputes.filter(closed_at=None)
    assert claim(moderator) == post.pk


def test_undo_goes_back_one_decision_at_a_time(moderator, held_post):
    first, second = (decide(moderator, held_post()) for _ in range(2))
    undo.undo(moderator, second)
    assert undo.last_decision(moderator) == first


def test_undo_never_overwrites_a_later_decision(moderator, admin, held_post):
    post = held_post()
    first = decide(moderator, post)
    decide(admin, post, "override")
    with pytest.raises(Conflict):
        undo.undo(moderator, first)
    post.refresh_from_db()
    assert post.outcome == "kept"
