"""The review screen in Chromium, by keyboard."""

from playwright.sync_api import expect

from moderation.accounts.models import User
from moderation.jobs.sweep import work_off
from moderation.review.models import Decision


def test_each_decision_is_one_key_and_needs_no_page_load(moderator, page_of, held_post):
    for number in range(6):
        held_post(f"Text {'ABCDEF'[number] * 9}", score=0.99 - number / 20)
    page = page_of(moderator)
    page.evaluate("window.sameLoad = true")
    text = page.locator("#post-text")
    for keys, following in [
        ("a", "B"),
        ("o", "C"),
        ("u", "B"),
        ("r3", "C"),
        ("t4", "D"),
        ("d", "E"),
        ("s", "F"),
    ]:
        for key in keys:
            page.keyboard.press(key)
        expect(text).to_have_text(f"Text {following * 9}")
    assert page.evaluate("window.sameLoad")
    assert list(Decision.objects.order_by("pk").values_list("kind", "reason", "label__target")) == [
        ("accept", "", ""),
        ("override", "", ""),
        ("undo", "", None),
        ("override", "humour", ""),
        ("relabel", "", "untargeted"),
        ("dispute", "", None),
    ]

    page.keyboard.press("g")
    expect(page.get_by_text("Judge the words in their context")).to_be_visible()
    page.keyboard.press("a")
    page.keyboard.press("Escape")
    expect(page.locator("#waiting")).to_have_text("2 waiting")


def test_hits_are_blurred_until_revealed(moderator, page_of, make_post):
    User.objects.update(blur=User.Blur.HITS)
    make_post("Shut up, you fucking idiot")
    work_off()
    page = page_of(moderator)
    hit = page.locator("#post-text mark").last
    expect(hit).to_contain_text("idiot")
    expect(hit).not_to_have_css("filter", "none")
    page.keyboard.press("v")
    expect(hit).to_have_css("filter", "none")
