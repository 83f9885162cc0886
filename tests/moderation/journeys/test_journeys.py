"""What lies between the features: a post's outcome, and its place in the queue, after steps of several."""

import random

import pytest

from moderation.posts.imports.undoing import take_back
from moderation.posts.models import Post
from tests.fixtures.appeals import set_policy
from tests.fixtures.journeys import STEPS

EDITED_SINCE_REMOVAL = "flag remove edit work keep edit"


@pytest.mark.parametrize(
    ("steps", "outcome", "reason"),
    [
        # What arrived while a decision or a dispute stood counts once that is taken back.
        ("let_pass keep flag undo", "held", "flagged"),
        ("let_pass keep report undo", "cleared", "reported"),
        ("let_pass dispute report undo", "cleared", "reported"),
        ("let_pass report dispute withdraw", "cleared", "reported"),
        ("let_pass assign vote_offensive dispute withdraw", "cleared", "settled"),
        ("import_label work request_review report undo_import", "cleared", "reported"),
        ("let_pass keep dispute withdraw", "kept", ""),
        (f"{EDITED_SINCE_REMOVAL} let_pass appeal report keep", "cleared", "reported"),
        (f"{EDITED_SINCE_REMOVAL} let_pass appeal flag keep", "held", "flagged"),
        # Votes
        ("flag assign vote_offensive let_pass", "held", "flagged"),
        ("assign vote_offensive work retract_vote stop_assignment", "held", "requested"),
        # An edit shakes off nobody who was about to look.
        ("let_pass assign vote_offensive edit", "held", "edited"),
        ("import_label work request_review report edit", "held", "edited"),
        # Nor does the new text's fate take an appeal about the old one out of the queue.
        (f"{EDITED_SINCE_REMOVAL} flag appeal let_pass", "held", "edited"),
        ("flag remove edit work dispute appeal", "held", "edited"),
        # Undoing an import
        ("flag remove import_edit work undo_import", "removed", ""),
        ("flag remove appeal import_edit work undo_import", "removed", "appealed"),
        ("flag remove import_edit work appeal undo_import", "held", "edited"),
        ("flag remove import_edit work appeal keep undo_import", "held", "edited"),
        ("flag dispute import_edit work undo_import", "held", "requested"),
    ],
)
def test_where_a_post_ends_up(journey, steps, outcome, reason):
    post = journey(steps.split())
    assert (post.outcome, post.hold_reason) == (outcome, reason)


def test_a_new_term_leaves_a_reported_post_its_urgency(journey):
    post = journey(["let_pass", "report", "add_term"])
    assert post.outcome == "held"
    assert (post.held_at - post.queue_at).total_seconds() >= 12 * 3600


@pytest.mark.parametrize("spot_check_share", [0, 1])
def test_the_rules_hold_after_any_steps(journey, spot_check_share):
    set_policy(spot_check_share=spot_check_share)
    chance = random.Random(spot_check_share)
    for _ in range(30):
        # A few kinds of step, each several times, meet in more ways than one of each.
        kinds = ["work", "undo", *chance.sample(STEPS, 7)]
        journey(chance.choices(kinds, k=12), strict=False)


def test_an_edit_brings_its_language_and_an_undo_the_old_one(import_file):
    import_file("id,text,language\n1,Hello,en\n")
    edits = import_file("id,text,language\n1,Hallo,de\n", "--confirm-edits")
    assert Post.objects.get().language == "de"
    take_back(edits, lambda *progress: None)
    assert Post.objects.values_list("language", "language_given").get() == ("en", True)
