"""What votes do to a post's label and outcome."""

import pytest

from moderation.accounts.refusals import Conflict, Forbidden
from moderation.annotation.adjudication import adjudicate, withdraw_dispute
from moderation.annotation.answers import Answer
from moderation.annotation.queue import claim_next
from moderation.annotation.voting import retract_vote
from moderation.jobs.sweep import work_off
from moderation.posts.policy import current_policy
from tests.fixtures.voting import CANNOT_TELL, FINE, INSULT, assign_posts, decide_as, fresh, vote

OFFENSIVE, THREAT, PROFANITY = Answer(True), Answer(True, "threat"), Answer(True, "profanity")


def cast(voters, post, *answers):
    return [vote(user, post, answer) for user, answer in zip(voters, answers, strict=False)]


@pytest.mark.parametrize(
    ("needed", "answers", "status", "category"),
    [
        (2, [INSULT], "open", None),
        (2, [INSULT, INSULT], "agreed", "insult"),
        (2, [INSULT, OFFENSIVE], "agreed", "insult"),
        (2, [FINE, FINE], "agreed", ""),
        (2, [INSULT, FINE], "split", None),
        (2, [INSULT, THREAT], "split", None),
        (3, [INSULT, THREAT, THREAT], "agreed", "threat"),
        (3, [INSULT, INSULT, FINE], "split", None),
        (2, [CANNOT_TELL, INSULT], "open", None),
        (2, [CANNOT_TELL, INSULT, INSULT], "agreed", "insult"),
        (2, [CANNOT_TELL, CANNOT_TELL], "split", None),
    ],
)
def test_agreement_settles_and_the_rest_is_split(needed, answers, status, category, voters, make_post):
    post = make_post()
    assign_posts([post], votes=needed)
    cast(voters, post, *answers)
    label = fresh(post).label
    assert (post.disputes.get().status, label and label.category) == (status, category)


@pytest.mark.parametrize(
    ("offensive", "outcome", "answer", "queued"),
    [
        (False, "cleared", INSULT, True),
        (False, "cleared", PROFANITY, False),
        (False, "cleared", FINE, False),
        (True, "kept", INSULT, False),
        (True, "removed", FINE, True),
    ],
)
def test_only_a_moderator_changes_an_outcome(offensive, outcome, answer, queued, voters, imported_post):
    post = imported_post(offensive=offensive, outcome=outcome)
    assign_posts([post])
    cast(voters, post, answer, answer)
    post = fresh(post)
    assert (post.outcome, post.hold_reason == "settled", bool(post.queue_at)) == (outcome, queued, queued)
    assert list(post.revision.labels.order_by("pk").values_list("origin", flat=True)) == ["imported", "voted"]
    assert post.label.offensive == answer.offensive


def test_a_post_that_is_settled_before_it_is_scored_still_reaches_a_moderator(voters, make_post):
    post = make_post("What a lovely day")
    assign_posts([post])
    cast(voters, post, THREAT, THREAT)
    work_off()
    assert (fresh(post).outcome, fresh(post).hold_reason) == ("held", "settled")


def test_correcting_the_last_vote_takes_back_what_it_settled(voters, disputed_post):
    post = disputed_post()
    _, last = cast(voters, post, INSULT, INSULT)
    assert fresh(post).hold_reason == "settled"
    retract_vote(voters[1], last.pk, current_policy())
    post = fresh(post)
    assert (post.label, post.outcome, post.hold_reason, post.queue_at) == (None, "held", "disputed", None)
    assert claim_next(voters[2], current_policy()) is None
    assert claim_next(voters[1], current_policy()) == last.dispute_id
    vote(voters[1], post, FINE)
    assert post.disputes.get().status == "split"


def test_only_ones_own_last_vote_on_an_undecided_post_can_be_corrected(voters, moderator, disputed_post):
    earlier, post = vote(voters[0], disputed_post(), FINE), disputed_post()
    own, others = cast(voters, post, INSULT, INSULT)
    decide_as(moderator, post, "confirm")
    assert fresh(post).outcome == "removed"
    for refused in (earlier, others, own):
        with pytest.raises(Conflict):
            retract_vote(voters[0], refused.pk, current_policy())


def test_an_adjudicator_sees_all_votes_and_settles_once(voters, moderator, client_of, disputed_post):
    post = disputed_post()
    cast(voters, post, INSULT._replace(comment="<b>rude</b>"), FINE._replace(comment="banter"))
    dispute, client = post.disputes.get(), client_of(moderator)
    page = client.get(f"/disputes/{dispute.pk}/").text
    assert all(shown in page for shown in ("voter1", "voter2", "&lt;b&gt;rude", "banter"))
    url = f"/disputes/{dispute.pk}/adjudicate/{post.version}/"
    client.post(url, {"answer": "category:threat", "target": "group", "comment": "It is one."})
    assert "already ended" in client.post(url, {"answer": "not_offensive"}, follow=True).text
    label = fresh(post).label
    assert (label.category, label.target, label.origin, label.created_by) == (
        "threat",
        "group",
        "voted",
        moderator,
    )
    assert post.disputes.get().note == "It is one."


def test_only_an_admin_adjudicates_their_own_vote_or_label(admin, moderator, make_user, held_post):
    post, voter = held_post(), make_user("second")
    decide_as(moderator, post, "accept")
    assign_posts([post])
    cast([voter, admin], post, INSULT, FINE)
    arguments = (post.disputes.get().pk, fresh(post).version, FINE, current_policy())
    for user in (moderator, voter):
        with pytest.raises(Forbidden):
            adjudicate(user, *arguments)
    assert adjudicate(admin, *arguments).status == "adjudicated"


def test_a_withdrawn_dispute_returns_its_post_and_keeps_its_votes(voters, moderator, disputed_post):
    post = disputed_post()
    withdraw_dispute(moderator, vote(voters[0], post, FINE).dispute_id, current_policy())
    assert fresh(post).queue_at
    decide_as(moderator, post, "dispute")
    vote(voters[1], post, FINE)
    assert fresh(post).label.origin == "voted"
