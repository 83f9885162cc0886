"""Disputes open by themselves, and none is left stuck unseen."""

from datetime import timedelta

import pytest
from django.core.management import call_command
from django.db.models import F

from moderation.accounts.models import User
from moderation.accounts.refusals import Conflict
from moderation.annotation import double_checks
from moderation.annotation.blindness import note_seen, open_to
from moderation.annotation.models import Dispute, Vote
from moderation.files.posts import FilePost
from moderation.jobs.sweep import work_off
from moderation.posts.imports.actions import undo_import
from moderation.posts.intake import store_posts
from moderation.posts.models import Import, Policy, Post
from moderation.review.erasure.blanking import blank_posts
from moderation.review.undo import undo
from tests.fixtures.voting import FINE, assign_posts, check_disputes, decide_as, fresh, vote


def edit(post):
    store_posts(post.source, [FilePost(0, post.external_id, "Another text")])


def statuses(post):
    return list(post.disputes.order_by("pk").values_list("status", flat=True))


def test_an_edit_ends_the_dispute_and_a_moderator_gets_the_new_text(voters, disputed_post):
    post = disputed_post()
    edit(post)
    assert not open_to(voters[0]).exists()
    with pytest.raises(Conflict):
        vote(voters[0], post, FINE)
    work_off()
    assert (statuses(post), fresh(post).hold_reason) == (["outdated"], "edited")


def test_an_assignment_follows_an_edit(voters, make_post):
    post = make_post()
    assignment = assign_posts([post])
    vote(voters[0], post, FINE)
    edit(post)
    check_disputes()
    assert statuses(post) == ["outdated", "open"]
    assert open_to(voters[0]).get().assignment == assignment


def test_erasure_blanks_comments_and_ends_the_dispute(voters, make_post):
    post = make_post()
    assign_posts([post])
    vote(voters[0], post, FINE._replace(comment="It says “A post”"))
    blank_posts([post.pk])
    assert (statuses(post), Vote.objects.get().comment) == (["outdated"], "")


def test_undoing_an_import_keeps_only_posts_with_votes(voters, admin, client_of, tmp_path):
    (tmp_path / "posts.csv").write_text("id,text,label\n1,One,NOT\n2,Two,NOT\n")
    call_command("import_posts", tmp_path / "posts.csv")
    looked_at, voted = Post.objects.order_by("pk")
    assign_posts([looked_at, voted])
    note_seen(admin, [looked_at.pk])
    client_of(voters[0]).get("/vote/")
    vote(voters[1], voted, FINE)
    undo_import(admin, Import.objects.get())
    work_off(["general"])
    assert list(Post.objects.all()) == [voted]
    assert client_of(voters[0]).get("/vote/").context["dispute"].post == voted


def test_too_few_voters_stall_a_dispute_until_there_are_more(voters, admin, client_of, make_post):
    post = make_post()
    assignment = assign_posts([post], voters[:2])
    User.objects.filter(pk=voters[0].pk).update(is_active=False)
    check_disputes()
    client = client_of(admin)
    assert client.get("/disputes/").context["tab"] == "stalled"
    assert "Short of voters" in client.get("/assignments/").text
    client.post(f"/assignments/{assignment.pk}/", {"annotators": [user.pk for user in voters[1:]]})
    work_off(["general"])
    assert not post.disputes.get().stalled


def test_a_moderators_dispute_stalls_when_nobody_votes_for_days(voters, disputed_post):
    disputed_post()
    Dispute.objects.update(opened_at=F("opened_at") - timedelta(days=4))
    check_disputes()
    assert Dispute.objects.get().stalled


def test_a_moderator_can_dispute_and_decide_an_assigned_post(voters, moderator, held_post):
    post = held_post()
    assign_posts([post], voters[:2])
    decide_as(moderator, post, "dispute")
    assert open_to(voters[2]).exists()
    decide_as(moderator, post, "accept")
    assert [open_to(user).exists() for user in voters] == [True, True, False]


@pytest.mark.parametrize(("share", "expected"), [(0, 0), (1, 3)])
def test_a_share_of_decisions_is_double_checked(
    share, expected, moderator, held_post, imported_post, monkeypatch
):
    monkeypatch.setattr(double_checks, "MOST_WAITING", 3)
    posts = [held_post() for _ in range(5)]
    Policy.objects.update(double_check_share=share)
    imported_post()
    for post in posts:
        decide_as(moderator, post, "accept")
    work_off(["general"])
    assert (
        Dispute.objects.filter(reason=Dispute.Reason.DOUBLE_CHECK, post__outcome="removed").count()
        == expected
    )


def test_undoing_a_decision_withdraws_its_double_check(moderator, held_post):
    post = held_post()
    Policy.objects.update(double_check_share=1)
    decision = decide_as(moderator, post, "accept")
    work_off(["general"])
    undo(moderator, decision)
    check_disputes()
    assert statuses(post) == ["withdrawn"]
