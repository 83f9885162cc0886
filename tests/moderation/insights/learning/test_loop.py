"""The whole loop in Chromium: a wrong label, its doubt, blind votes, adjudication, and a new model."""

from playwright.sync_api import expect

from classifiers.values import Example
from moderation.jobs.sweep import work_off
from moderation.scoring.learning.labels import training_examples
from tests.fixtures.learning import slang_examples
from tests.label_loop import MISLABELLED, correct_a_wrong_label, promote, retrain, roll_back


def test_from_a_wrong_label_to_a_retrained_promoted_and_rolled_back_model(
    admin, voters, page_of, tmp_path, store_labels, make_post
):
    def verdict_on_new_slang():
        post = make_post("what a grumblewort", language="en", language_given=True)
        work_off(["scoring"])
        return post.revision.predictions.values_list("model_version__name", "flagged").get()

    page = page_of(admin)
    correct_a_wrong_label(tmp_path, page, [page_of(user) for user in voters[:2]])
    assert Example(MISLABELLED, True, "insult") in training_examples("en", "fast")
    store_labels(slang_examples(300))
    retrain(page)
    expect(page.locator("#finding")).to_contain_text("The candidate is better")
    expect(page.locator(".differences li").first).to_contain_text("Now caught")
    assert verdict_on_new_slang() == ("fast", False)
    promote(page)
    assert verdict_on_new_slang() == ("site", True)
    roll_back(page)
    assert verdict_on_new_slang() == ("fast", False)
