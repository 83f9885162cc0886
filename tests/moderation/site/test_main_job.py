"""From the first start to the export, in Chromium, with the real server, Redis and RQ workers."""

import json

import pytest
from playwright.sync_api import expect

from tests.fixtures.processes import wait_for
from tests.fixtures.servers import program
from tests.fixtures.site import PASSWORD

POSTS = """id;text
1;Shut up, you fucking idiot
2;You are a stupid piece of shit
3;What a worthless asshole you are
4;Du bist ein dummes Arschloch
5;Halt die Fresse, du Vollidiot
6;Thank you for the lovely afternoon
"""


@pytest.mark.sqlite_only
def test_log_in_upload_score_decide_undo_and_export(flagdesk, open_page):
    program("redis-server")
    link = flagdesk.up().stdout.readline().split()[-1]
    page = open_page(flagdesk.url)
    page.goto(link)
    page.get_by_label("Username").fill("owner")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Save and log in").click()
    page.get_by_role("button", name="Log out").click()
    page.get_by_label("Username").fill("owner")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_role("button", name="Log in").click()

    page.get_by_role("link", name="Import", exact=True).click()
    file = {"name": "forum.csv", "mimeType": "text/csv", "buffer": POSTS.encode()}
    page.get_by_label("File of posts").set_input_files(file)
    page.get_by_role("button", name="Upload and preview").click()
    page.get_by_role("button", name="Import the posts").click()
    wait_for(lambda: len(flagdesk.query("SELECT id FROM posts_post WHERE score IS NOT NULL")) == 6)

    page.get_by_role("link", name="Review", exact=True).click()
    expect(page.locator("#post-text mark").first).to_be_visible()
    card = page.locator("[data-post]")

    def press(button):
        """Returns the id of the post that was shown. These posts' ids are their numbers here too."""
        shown = card.get_attribute("data-post")
        page.get_by_role("button", name=button).click()
        expect(card).not_to_have_attribute("data-post", shown)
        return shown

    accepted, mistake = press("Accept: offensive"), press("Accept: offensive")
    press("Undo")
    assert press("Override: not offensive") == mistake
    relabelled, disputed = press("Relabel: Threat"), press("Dispute")
    skipped = card.get_attribute("data-post")
    page.get_by_role("button", name="Skip for now").click()
    expect(page.get_by_role("heading", name="Only skipped posts are left")).to_be_visible()

    page.get_by_role("link", name="Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    records = map(json.loads, download.value.path().read_text().splitlines())
    assert {record["id"]: (record["label"], record["outcome"]) for record in records} == {
        accepted: ("OFF", "removed"),
        mistake: ("NOT", "kept"),
        relabelled: ("OFF", "removed"),
        disputed: (None, "held"),
        skipped: (None, "held"),
        "6": (None, "cleared"),
    }
