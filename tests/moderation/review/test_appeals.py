import pytest

from moderation.accounts.refusals import Conflict, Forbidden, Refusal
from moderation.posts.policy import current_policy
from moderation.review import decisions, undo
from moderation.review.appeals.actions import file_appeal
from moderation.review.choices import Choice
from tests.fixtures.appeals import edit, give_verdicts
from tests.fixtures.review import claim, decide


@pytest.fixture
def appeal(removed_post, admin):
    return file_appeal(None, removed_post.pk, "It was a joke between friends")


def test_it_goes_to_a_different_moderator(moderator, admin, client_of, removed_post, appeal):
    assert claim(moderator) is None
    assert "1 appeal waits for another moderator" in client_of(moderator).get("/review/").text
    with pytest.raises(Forbidden, match="another moderator"):
        decide(moderator, removed_post, "uphold")
    assert (claim(admin), removed_post.outcome) == (removed_post.pk, "removed")


@pytest.mark.parametrize(
    ("name", "status", "outcome", "category"),
    [
        ("uphold", "upheld", "removed", "insult"),
        ("relabel:threat", "upheld", "removed", "threat"),
        ("not_offensive", "reversed", "kept", ""),
        ("relabel:profanity", "reversed", "kept", "profanity"),
    ],
)
def test_the_result_is_a_decision_a_label_and_an_event(
    admin, removed_post, appeal, name, status, outcome, category
):
    decision = decide(admin, removed_post, name)
    appeal.refresh_from_db()
    assert (appeal.status, appeal.result, appeal.same_moderator) == (status, decision, False)
    assert (removed_post.label.created_by, removed_post.label.category) == (admin, category)
    assert (removed_post.outcome, removed_post.queue_at, removed_post.decisions.count()) == (outcome, None, 2)
    assert list(removed_post.events.filter(cause="appeal").values_list("outcome", flat=True)) == [outcome]
    assert file_appeal(None, removed_post.pk, "Again") == appeal


def test_filing_twice_gives_one_appeal(removed_post, appeal):
    assert file_appeal(None, removed_post.pk) == appeal


def test_only_a_removal_can_be_appealed(scored_post):
    with pytest.raises(Conflict, match="not been removed"):
        file_appeal(None, scored_post(0.9).pk)


@pytest.mark.parametrize("edited_first", [True, False])
def test_after_an_edit_the_text_is_shown_and_judged_as_it_was_decided(
    admin, client_of, removed_post, edited_first
):
    decided = removed_post.revision_id
    steps = [lambda: edit(removed_post, "Have a nice day"), lambda: file_appeal(None, removed_post.pk)]
    for step in steps if edited_first else reversed(steps):
        step()
    give_verdicts([removed_post], 0.1)
    screen = client_of(admin).get("/review/?held_for=appealed").text
    assert "You utter clown" in screen and "Have a nice day" not in screen

    assert decide(admin, removed_post, "uphold").label.revision_id == decided
    assert (removed_post.outcome, removed_post.label) == ("held", None)
    assert removed_post.events.latest("pk").cause == "appeal"
    assert "Have a nice day" in client_of(admin).get("/review/").text


def test_a_decision_made_without_seeing_the_appeal_is_refused(admin, removed_post):
    edit(removed_post, "Have a nice day")
    give_verdicts([removed_post], 0.1)
    file_appeal(None, removed_post.pk)
    with pytest.raises(Conflict):
        decisions.decide(
            admin, removed_post.pk, removed_post.version, Choice("not_offensive"), current_policy()
        )


def test_a_sites_only_moderator_gets_the_appeal_and_that_is_recorded(
    moderator, annotator, client_of, removed_post
):
    file_appeal(None, removed_post.pk)
    assert "no other moderator" in client_of(moderator).get("/review/").text
    assert decide(moderator, removed_post, "uphold").answered_appeal.same_moderator


def test_an_appeal_is_not_decided_in_bulk_or_by_the_models_verdict(admin, removed_post, appeal):
    with pytest.raises(Refusal, match="under appeal"):
        decide(admin, removed_post, "accept")
    with pytest.raises(Conflict):
        decisions.decide_batch(
            admin, {removed_post.pk: removed_post.version}, Choice("accept"), current_policy()
        )


@pytest.mark.parametrize("name", ["uphold", "not_offensive"])
def test_only_its_judge_can_undo_the_result_which_opens_it_again(
    moderator, admin, removed_post, appeal, name
):
    decision = decide(admin, removed_post, name)
    with pytest.raises(Forbidden):
        undo.undo(moderator, decision)
    undo.undo(admin, decision)
    appeal.refresh_from_db()
    assert (appeal.status, claim(admin)) == ("open", removed_post.pk)
    assert removed_post.events.values_list("cause", "outcome").latest("pk") == ("undo", "removed")


def test_the_list_as_each_role(annotator, moderator, admin, client_of, removed_post, appeal):
    assert client_of(annotator).get("/appeals/").status_code == 403
    assert "For another moderator" in client_of(moderator).get("/appeals/").text
    assert "a joke between friends" in client_of(admin).get("/appeals/").text
    decide(admin, removed_post, "not_offensive")
    assert "Removal reversed" in client_of(moderator).get("/appeals/?closed").text


def test_a_moderator_files_an_appeal_that_came_by_mail(moderator, annotator, client_of, removed_post):
    url = f"/appeals/file/{removed_post.pk}/"
    assert client_of(annotator).post(url).status_code == 403
    assert client_of(moderator).post(url, {"text": "x" * 5001}).status_code == 400
    assert client_of(moderator).post("/appeals/file/99999999999999999999/").status_code == 404
    assert "Please" in client_of(moderator).post(url, {"text": "Please\0"}, follow=True).text
