from playwright.sync_api import expect

from moderation.posts.policy import current_policy
from tests.fixtures.browser import PATIENCE_MS
from tests.fixtures.insights import MARKUP


def point_at(page, bar):
    """A transparent layer above the bars takes the pointer."""
    bar.scroll_into_view_if_needed()
    box = bar.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def test_filter_slide_and_click(page_of, judged_site, admin):
    page = page_of(admin)
    page.goto("/policy/")
    page.get_by_role("link", name="Try a threshold").click()
    # The first visit compresses, loads and compiles plotly.js.
    expect(page.locator("#threshold .main-svg").first).to_be_visible(timeout=4 * PATIENCE_MS)
    effects = page.locator(".effects strong")
    expect(effects).to_contain_text(["5.0", "2.5 ("])
    page.get_by_label("Flag from this score").fill("0.7")
    expect(effects).to_contain_text(["3.0", "3.5 ("])
    assert current_policy().threshold is None
    page.get_by_role("button", name="Save this threshold").click()
    expect(page.get_by_text("Now the threshold is 0.7.")).to_be_visible()

    page.get_by_label("Language").fill("en")
    page.get_by_role("button", name="Show").click()
    expect(page.locator("#reasons tbody td")).to_have_text(["1", "1"])
    expect(page.locator("#terms .ytick")).to_have_text(MARKUP)
    point_at(page, page.locator("#terms .point"))
    expect(page.locator("#terms .hovertext")).to_contain_text(MARKUP)
    expect(page.locator(".chart a, .modebar-btn")).to_have_count(0)
    page.mouse.down()
    page.mouse.up()
    expect(page.locator(".post-rows li")).to_have_count(2)
    assert "language=en" in page.url
