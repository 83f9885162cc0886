"""axe-core on every page of the demo, at desktop width in the light theme and at phone width in the dark."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from moderation.jobs.sweep import work_off
from moderation.site.demo.posts import add_sample_posts
from tests.fixtures.urls import every_path

VIEWS = [("light", 1280), ("dark", 375)]
MORE_PAGES = ["/batches/new/?all=1&outcome=held", "/disputes/?show=ended"]


def is_page(answer):
    return answer.status_code == 200 and not answer.streaming and "site/base.css" in answer.text


def fits_its_window(page):
    """Charts follow a resize a little later."""
    for _ in range(25):
        if page.evaluate("document.documentElement.scrollWidth <= innerWidth"):
            return True
        page.wait_for_timeout(200)
    return False


@pytest.mark.sqlite_only
def test_no_page_has_a_serious_fault_or_scrolls_sideways(admin, client_of, page_of):
    add_sample_posts(None)
    work_off()
    client, page, axe = client_of(admin), page_of(admin), Axe()
    paths = [path for path in every_path() + MORE_PAGES if is_page(client.get(path))]
    assert len(paths) > 30
    faults = []
    for path in paths:
        page.goto(path)
        for theme, width in VIEWS:
            page.emulate_media(color_scheme=theme)
            page.set_viewport_size({"width": width, "height": 800})
            faults += [
                (path, theme, each["id"], each["nodes"][0]["html"][:150])
                for each in axe.run(page).response["violations"]
                if each["impact"] in ("serious", "critical")
            ]
        if not fits_its_window(page):
            faults.append((path, "is wider than a phone"))
    assert faults == []
