"""Who is offered which post, and what they are shown."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.utils import timezone

from moderation.accounts.models import AuditEntry
from moderation.accounts.refusals import Conflict
from moderation.annotation.blindness import open_to, voters_left
from moderation.annotation.models import Claim, Dispute, Vote
from moderation.annotation.queue import claim_next
from moderation.annotation.voting import retract_vote
from moderation.jobs.sweep import work_off
from moderation.posts.policy import current_policy
from tests.fixtures.voting import FINE, INSULT, assign_posts, decide_as, vote


def offered(user):
    return claim_next(user, current_policy())


def test_an_abandoned_claim_goes_to_a_third_when_it_expires(voters, disputed_post):
    post = disputed_post()
    first, leaver, third = voters
    assert offered(first) == offered(leaver) == post.disputes.get().pk
    vote(first, post, INSULT)
    assert offered(third) is None
    Claim.objects.update(until=timezone.now())
    assert offered(third) == post.disputes.get().pk
    assert offered(leaver) is None


def test_people_who_ask_at_once_get_no_more_places_than_there_are(transactional_db, voters, disputed_post):
    disputed_post()

    def ask(user):
        try:
            return offered(user)
        finally:
            connection.close()

    with ThreadPoolExecutor(3) as pool:
        assert sum(found is not None for found in pool.map(ask, voters)) == 2


def test_nobody_votes_twice_or_on_their_own_decision(voters, moderator, held_post):
    post = held_post()
    decide_as(moderator, post, "accept")
    assign_posts([post])
    vote(voters[0], post, INSULT)
    for user in (voters[0], moderator):
        assert offered(user) is None
        with pytest.raises(Conflict):
            vote(user, post, FINE)
    dispute = post.disputes.get()
    assert voters_left([dispute]) == {dispute.pk: 2}
    assert [open_to(user).count() for user in voters] == [0, 1, 1]


def test_a_moderators_dispute_comes_before_an_assignment(voters, make_post, disputed_post):
    assign_posts([make_post()])
    post = disputed_post()
    assert offered(voters[0]) == post.disputes.get().pk


def test_the_screen_shows_context_but_no_evidence(voters, moderator, client_of, make_post):
    make_post("The bridge is closed", thread="bridge")
    make_post("Is it open again?", external_id="question", thread="bridge")
    post = make_post("No, you fucking idiot", parent="question", thread="bridge", extra={"gold": "SECRET"})
    work_off()
    decide_as(moderator, post, "dispute")
    vote(voters[0], post, INSULT._replace(comment="SECRET"))
    page = client_of(voters[1]).get("/vote/").text
    for shown in ("No, you fucking idiot", "Is it open again?", "The bridge is closed", "Judge the words"):
        assert shown in page
    for hidden in ("<mark", "SECRET", "%", "voter1", "Disputed", "Held"):
        assert hidden not in page
    assert "insult" not in str(list(AuditEntry.objects.filter(action="vote").values()))


@pytest.mark.parametrize(
    "path", ["/disputes/{dispute}/", "/review/", "/posts/", "/posts/{post}/", "/batches/new/?all=1"]
)
def test_whoever_has_seen_the_evidence_cannot_vote(path, admin, client_of, held_post):
    post = held_post()
    assign_posts([post])
    assert offered(admin)
    client_of(admin).get(path.format(dispute=post.disputes.get().pk, post=post.pk))
    assert offered(admin) is None
    with pytest.raises(Conflict, match="another page has shown you"):
        vote(admin, post, FINE)


def test_the_list_of_waiting_disputes_gives_nothing_away(admin, voters, client_of, disputed_post):
    vote(voters[0], disputed_post(), INSULT)
    page = client_of(admin).get("/disputes/").text
    assert "1 of 2 votes" in page
    assert "Insult" not in page
    assert offered(admin)


def test_a_vote_cannot_be_corrected_after_seeing_the_others(admin, client_of, disputed_post):
    post = disputed_post()
    cast = vote(admin, post, FINE)
    client_of(admin).get(f"/disputes/{cast.dispute_id}/")
    with pytest.raises(Conflict, match="since seen"):
        retract_vote(admin, cast.pk, current_policy())


@pytest.mark.parametrize(
    "data",
    [
        {},
        {"answer": "category:nonsense"},
        {"answer": "offensive", "comment": "\0"},
        {"answer": "offensive", "target": "x"},
    ],
)
def test_a_bad_answer_is_refused(data, voters, client_of, disputed_post):
    assert client_of(voters[0]).post(f"/vote/{disputed_post().disputes.get().pk}/", data).status_code == 400
    assert not Vote.objects.exists()


def test_voting_and_getting_the_next_post_takes_a_fixed_number_of_queries(
    voters, client_of, disputed_post, django_assert_max_num_queries
):
    for _ in range(10):
        disputed_post()
    client, first = client_of(voters[0]), Dispute.objects.earliest("pk")
    with django_assert_max_num_queries(34):
        answer = client.post(f"/vote/{first.pk}/", {"answer": "offensive"}, HTTP_HX_REQUEST="true")
    assert answer.context["dispute"] != first
