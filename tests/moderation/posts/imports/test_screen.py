import json

from playwright.sync_api import expect

from moderation.jobs.sweep import work_off
from tests.fixtures.imports import exported

FIRST = "ref,words,label\n1,You are a complete idiot,OFF\n2,one, two,NOT\n3,Good morning,\n4,Bye,\n"
SECOND = "ref,words,label\n1,You are a fine fellow,\n5,Good night,\n"


def test_upload_mapping_confirmation_undo_and_download(transactional_db, admin, page_of):
    page = page_of(admin)

    def press(name):
        with page.expect_navigation():
            page.get_by_role("button", name=name).click()

    def finish_job(status):
        expect(page.get_by_role("progressbar")).to_be_visible()
        work_off(["general"])
        expect(page.locator("h1 + p .badge")).to_have_text(status)

    def import_(content):
        page.goto("/imports/")
        file = {"name": "forum.csv", "mimeType": "text/csv", "buffer": content.encode()}
        page.get_by_label("File of posts").set_input_files(file)
        press("Upload and preview")
        expect(page.locator("#result")).to_contain_text("Choose the column")
        page.get_by_label("Text", exact=True).select_option(label="words")
        page.get_by_label("Id", exact=True).select_option(label="ref")
        expect(page.locator("#result")).to_contain_text("You are a")
        press("Import the posts")

    import_(FIRST)
    finish_job("Done")
    expect(page.get_by_role("row", name="3 Expected 3 columns, found 4")).to_be_visible()

    import_(SECOND)
    finish_job("Edits to confirm")
    expect(page.get_by_role("row", name="complete idiot You are a fine fellow")).to_be_visible()
    press("Import with 1 edit")
    finish_job("Done")
    assert exported("text")[::3] == [("You are a fine fellow",), ("Good night",)]

    page.get_by_role("button", name="Undo this import").click()
    press("Undo the import")
    finish_job("Undone")

    page.get_by_role("link", name="Export", exact=True).click()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download").click()
    records = map(json.loads, download.value.path().read_text().splitlines())
    assert [(record["id"], record["text"], record["label"]) for record in records] == [
        ("1", "You are a complete idiot", "OFF"),
        ("3", "Good morning", None),
        ("4", "Bye", None),
    ]
