import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from moderation.jobs.sweep import work_off
from moderation.posts.models import Import
from tests.fixtures.imports import exported, upload

FILE = "id,text\n1,<script>first</script>\n2,second\n"


@pytest.fixture
def client(admin, client_of):
    return client_of(admin)


def start(client, entry, **choices):
    choices = {"source": "posts", "column_id": 0, "column_text": 1, "start": "", **choices}
    response = client.post(f"/imports/{entry.pk}/", choices)
    work_off(["general"])
    entry.refresh_from_db()
    return response


@pytest.mark.parametrize("role", ["moderator", "annotator"])
def test_only_admins(request, client_of, role):
    client, entry = client_of(request.getfixturevalue(role)), upload(FILE)
    for step in ("", "go-on/", "discard/", "undo/", "queue/"):
        assert client.post(f"/imports/{entry.pk}/{step}").status_code == 403
    assert client.get("/imports/").status_code == client.post("/export/").status_code == 403


def test_the_preview_shows_markup_as_text(client):
    page = client.get(f"/imports/{upload(FILE).pk}/").text
    assert "&lt;script&gt;first" in page
    assert "<script>first" not in page


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "is empty"),
        (b"%PDF-1.7", "is a PDF"),
        (b"id,text\n", "no rows"),
        (b'[{"text": ', "cannot be read"),
    ],
)
def test_an_unreadable_file_is_refused_and_not_kept(client, content, message):
    before = set(Import.folder().glob("*"))
    assert message in client.post("/imports/", {"file": SimpleUploadedFile("a.csv", content)}).text
    assert not Import.objects.exists()
    assert set(Import.folder().glob("*")) == before


def test_an_upload_needs_its_token(admin):
    client = Client(enforce_csrf_checks=True)
    client.force_login(admin)
    assert client.post("/imports/", {"file": SimpleUploadedFile("a.csv", b"text\nhi\n")}).status_code == 403


@pytest.mark.parametrize(
    "choices", [{"column_text": ""}, {"column_text": 0}, {"column_text": 9}, {"source": "\0"}, {"source": ""}]
)
def test_choices_that_cannot_work_start_nothing(client, choices):
    entry = upload(FILE)
    assert (start(client, entry, **choices).status_code, entry.status) == (200, "draft")


def test_a_failed_import_starts_over_with_other_columns(client):
    entry = upload("id,text,rating\n1,first,good\n")
    start(client, entry, column_label=2)
    assert (entry.status, entry.bad) == ("failed", 1)
    assert "The label is unknown" in client.get(f"/imports/{entry.pk}/").text
    start(client, entry)
    assert (entry.status, entry.added, entry.bad, entry.problems.count()) == ("done", 1, 0, 0)


def test_clashing_ids_can_go_under_another_source(client, import_file):
    import_file(FILE)
    entry = upload("id,text\n1,another\n")
    start(client, entry)
    assert (entry.status, entry.edits_found) == ("confirm", 1)
    client.post(f"/imports/{entry.pk}/go-on/", {"source": "april"})
    work_off(["general"])
    assert exported("source", "id") == [("posts", "1"), ("posts", "2"), ("april", "1")]


def test_discarding_deletes_the_file(client, django_capture_on_commit_callbacks):
    entry = upload(FILE)
    with django_capture_on_commit_callbacks(execute=True):
        client.post(f"/imports/{entry.pk}/discard/")
    assert not Import.objects.exists()
    assert not (Import.folder() / entry.upload).exists()


def test_the_list_needs_few_queries(client, admin, django_assert_max_num_queries):
    Import.objects.bulk_create(
        Import(file_name="a.csv", status="running", created_by=admin) for _ in range(20)
    )
    with django_assert_max_num_queries(5):
        assert client.get("/imports/").text.count("a.csv") == 20
