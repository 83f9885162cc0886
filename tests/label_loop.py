"""The steps from a wrong label to a settled one, as people take them in the browser."""

from django.core.management import call_command
from playwright.sync_api import expect

from moderation.jobs.sweep import work_off
from tests.fixtures.learning import slang_examples

MISLABELLED = "Shut up, you fucking idiot, you worthless piece of shit"


def import_posts_with_a_wrong_label(folder, count=60):
    rows = [f"{each.text},{'OFF' if each.offensive else 'NOT'},en" for each in slang_examples(count, seed=9)]
    (folder / "forum.csv").write_text("\n".join(["text,label,language", *rows, f'"{MISLABELLED}",NOT,en']))
    call_command("import_posts", folder / "forum.csv")
    work_off()


def find_the_doubt(admin_page):
    admin_page.get_by_role("link", name="Doubts").click()
    admin_page.get_by_role("button", name="Check the labels now").click()
    expect(admin_page.get_by_role("progressbar")).to_be_visible()
    work_off()
    first = admin_page.locator(".post-rows > li").first
    for shown in (MISLABELLED, "Suggested: offensive", "never saw this label", "In a vote"):
        expect(first).to_contain_text(shown)


def vote_blind(page, key, comment):
    expect(page.locator("#post-text")).to_have_text(MISLABELLED)
    expect(page.locator("mark")).to_have_count(0)
    expect(page.locator("#desk")).not_to_contain_text("%")
    page.keyboard.type(f"c{comment}\n{key}")
    expect(page.locator(".last-step")).to_contain_text("Your vote is saved")


def adjudicate(moderator_page, key, comments):
    moderator_page.get_by_role("link", name="Disputes").click()
    moderator_page.get_by_role("link", name=MISLABELLED).click()
    expect(moderator_page.locator(".votes .said")).to_have_text(comments)
    moderator_page.wait_for_load_state()
    moderator_page.keyboard.press(key)
    expect(moderator_page.locator("#status")).to_have_text("Adjudicated")


def correct_a_wrong_label(folder, admin_page, annotator_pages):
    """Ends with MISLABELLED settled as an insult. Takes two annotators' pages."""
    import_posts_with_a_wrong_label(folder)
    find_the_doubt(admin_page)
    comments = ["an insult", "only banter"]
    for page, key, comment in zip(annotator_pages, "2n", comments, strict=True):
        page.reload()
        vote_blind(page, key, comment)
    adjudicate(admin_page, "2", comments)


def retrain(admin_page):
    """Ends on the candidate's comparison."""
    admin_page.get_by_role("link", name="Models").click()
    admin_page.get_by_role("button", name="Train a candidate").click()
    expect(admin_page.get_by_role("progressbar")).to_be_visible()
    work_off()
    admin_page.locator("#versions .finding").click()


def promote(admin_page):
    admin_page.get_by_role("button", name="Promote").click()
    expect(admin_page.locator("#active .stat")).to_contain_text("site")


def roll_back(admin_page):
    admin_page.get_by_role("button", name="Roll back to fast").click()
    expect(admin_page.locator("#active .stat")).to_contain_text("fast")
    expect(admin_page.locator("#history dd")).to_contain_text(["Rolled back", "Promoted", "Starting model"])
