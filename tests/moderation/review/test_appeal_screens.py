"""From a report to a reversal, in Chromium."""

from playwright.sync_api import expect

from moderation.review.reports.actions import report_post


def test_a_reported_post_is_removed_appealed_and_restored(moderator, admin, page_of, scored_post):
    post = scored_post(0.2, "Nice car. Shame if something happened to it", "gus")
    report_post(None, post.pk, "threat", "He means my car")

    first = page_of(moderator)
    expect(first.get_by_text("He means my car")).to_be_visible()
    first.keyboard.press("4")
    first.get_by_role("link", name="Open that post").click()
    expect(first.get_by_text("It was checked after a user reported it.")).to_be_visible()
    first.get_by_text("File an appeal for the author").click()
    first.get_by_label("What the author says").fill("It is a line from a film")
    first.get_by_role("button", name="File the appeal").click()
    expect(first.get_by_text("another moderator decides its appeal")).to_be_visible()

    second = page_of(admin)
    second.get_by_role("link", name="Appeals", exact=True).click()
    second.get_by_role("link", name="Review the appeals").click()
    expect(second.get_by_text("It is a line from a film")).to_be_visible()
    second.wait_for_load_state()
    second.keyboard.press("o")
    expect(second.locator(".last-step")).to_contain_text("Appeal decided: not offensive")

    first.reload()
    expect(first.locator("#outcome")).to_have_text("Kept")
    expect(first.locator(".timeline")).to_contain_text("Removal reversed")
    assert list(post.events.order_by("pk").values_list("outcome", flat=True)) == [
        "cleared",
        "removed",
        "kept",
    ]
