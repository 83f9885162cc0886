from playwright.sync_api import expect

from moderation.curation.models import Proposal
from moderation.jobs.sweep import work_off
from moderation.posts.policy import current_policy


def open_lexicon(page, tab):
    page.get_by_role("link", name="Lexicon").click()
    page.get_by_role("link", name=tab).click()


def save_and_review(page):
    page.get_by_role("button", name="Save as a new version").click()
    expect(page.get_by_text("Saved as version")).to_be_visible()
    work_off()
    page.get_by_role("link", name="Review", exact=True).click()


def test_from_five_seeds_to_new_highlights_in_the_queue_and_back(admin, page_of, make_post, vector_file):
    policy = current_policy()
    policy.spot_check_share = 0
    policy.save()
    for text in ("You fucking idiot, you ninnyhammer", "Good morning and thank you, dear fopdoodle"):
        make_post(text, language="en", language_given=True)
    work_off()
    page = page_of(admin)
    marks, waiting = page.locator("#post-text mark"), page.locator("#waiting")

    open_lexicon(page, "Proposals")
    page.get_by_role("link", name="Find new terms").click()
    page.get_by_label("Seeds").fill("idiot 1\nmoron 1\nscum 1\nloser 1\njerk 1")
    page.get_by_label("A word2vec or fastText file").check()
    page.get_by_label("Or upload one").set_input_files(vector_file)
    page.get_by_role("button", name="Find neighbours").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    work_off()
    expect(page.get_by_role("row", name="fopdoodle")).to_contain_text("near “loser”, similarity 0.97")
    page.get_by_label("Select ninnyhammer").check()
    page.get_by_label("Select fopdoodle").check()
    page.get_by_role("button", name="Approve the selected").click()
    expect(page.locator("#enter dd")).to_have_text("1")
    save_and_review(page)
    expect(waiting).to_contain_text("2 waiting")
    expect(marks).to_have_text(["fucking", "idiot", "ninnyhammer"])

    page.get_by_role("link", name="Lexicon").click()
    page.get_by_label("Try a text").fill("such a f0pd00dle")
    expect(page.locator("#tried mark")).to_have_text("f0pd00dle")

    open_lexicon(page, "Versions")
    page.get_by_role("button", name="Undo").click()
    expect(page.locator("#leave dd")).to_have_text("1")
    save_and_review(page)
    expect(waiting).to_contain_text("1 waiting")
    expect(marks).to_have_text(["fucking", "idiot"])


def test_a_moderator_proposes_the_selected_word(moderator, page_of, held_post):
    post = held_post("Fopdoodle of the year")
    page = page_of(moderator)
    page.get_by_role("link", name="Review", exact=True).click()
    page.locator("#post-text").dblclick(position={"x": 15, "y": 15})
    page.keyboard.press("p")
    expect(page.get_by_label("Word or phrase")).to_have_value("Fopdoodle")
    page.keyboard.press("Enter")
    expect(page.get_by_text("“fopdoodle” now waits for an admin.")).to_be_visible()
    assert Proposal.objects.get(created_by=moderator).examples == [post.pk]
