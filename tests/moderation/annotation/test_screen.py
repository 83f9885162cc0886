"""Voting and adjudicating in Chromium, by keyboard."""

from playwright.sync_api import expect

from moderation.accounts.models import User
from moderation.annotation.blindness import standing_votes
from moderation.posts.models import Post
from tests.fixtures.voting import assign_posts
from tests.label_loop import MISLABELLED, correct_a_wrong_label


def test_a_wrong_label_is_doubted_voted_on_and_adjudicated(admin, voters, page_of, tmp_path):
    correct_a_wrong_label(tmp_path, page_of(admin), [page_of(user) for user in voters[:2]])
    post = Post.objects.get(revision__text=MISLABELLED)
    history = post.revision.labels.order_by("pk").values_list("origin", "category")
    assert list(history) == [("imported", ""), ("voted", "insult")]
    assert (post.label.category, post.outcome, post.hold_reason) == ("insult", "kept", "settled")


def test_each_vote_is_one_key_and_the_text_is_blurred_on_request(annotator, page_of, make_post):
    User.objects.update(blur=User.Blur.HITS)
    assign_posts([make_post(f"Text {letter}") for letter in "ABCD"])
    page = page_of(annotator)
    text = page.locator("#post-text")
    expect(text).not_to_have_css("filter", "none")
    page.keyboard.press("v")
    expect(text).to_have_css("filter", "none")
    for keys, following in [("n", "B"), ("o", "C"), ("u", "B"), ("tt4", "C"), ("x", "D")]:
        page.keyboard.type(keys)
        expect(text).to_have_text(f"Text {following}")
        expect(page.locator(".htmx-settling")).to_have_count(0)
    votes = standing_votes().order_by("pk").values_list("offensive", "category", "target")
    assert list(votes) == [(False, "", ""), (True, "threat", "individual"), (None, "", "")]
