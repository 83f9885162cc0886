import json

import pytest
from django.core.management import call_command

from moderation.accounts.models import AuditEntry
from moderation.insights.export import records
from moderation.posts.imports.undoing import take_back
from tests.fixtures.imports import export_bytes, exported, numbered_csv

POSTS = [
    {
        "id": "-1",
        "text": '=1+1\r\n\'@bob \u2028 "x", 😀',
        "label": "insult",
        "target": "group",
        "+note": "@a",
    },
    {"id": "007", "text": "  NA ", "label": "NOT", "author": "@ayse", "user.mail": "a@example.org"},
    {"text": "Grüße", "language": "de", "time": "2024-12-31 18:30", "thread": "t", "parent": "007"},
]
FILE = "\n".join(map(json.dumps, POSTS))


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_an_export_imports_to_the_same_posts(import_file, format):
    entries = [import_file(FILE, name="forum.jsonl"), import_file("id,text\n007,Other\n")]
    before, export = exported(authors=True), export_bytes(format, authors=True)
    assert import_file(export, name=f"export.{format}").unchanged == len(before) == 4
    for entry in entries:
        take_back(entry, lambda *progress: None)
    assert exported() == []
    import_file(export, name=f"export.{format}")
    assert exported(authors=True) == before


@pytest.mark.parametrize("format", ["jsonl", "csv"])
def test_authors_only_on_request(import_file, format):
    import_file(FILE, name="forum.jsonl")
    for personal in (b"ayse", b"example.org"):
        assert personal not in export_bytes(format)
        assert personal in export_bytes(format, authors=True)


def test_every_batch_of_one_source(import_file, monkeypatch):
    monkeypatch.setattr(records, "BATCH", 2)
    import_file(numbered_csv(3))
    import_file(numbered_csv(3), name="other.csv")
    import_file(numbered_csv(5))
    assert exported("id", source="posts") == [(str(number),) for number in range(5)]
    assert len(exported()) == 8


def test_the_command(import_file, capfd):
    import_file("id,text\n1,Hello\n")
    call_command("export_labels")
    record = json.loads(capfd.readouterr().out)
    assert record.items() >= {"id": "1", "score": None, "label": None, "outcome": "pending"}.items()


def test_the_download_is_streamed_and_audited(import_file, admin, client_of):
    import_file("id,text\n1,Hello\n")
    client = client_of(admin)
    assert "No post has the source" in client.post("/export/", {"format": "csv", "source": "typo"}).text
    response = client.post("/export/", {"format": "csv", "authors": "on"})
    entry = AuditEntry.objects.get(action="export_labels")
    assert (entry.actor, entry.details) == (admin, {"format": "csv", "authors": True})
    assert b"".join(response.streaming_content) == export_bytes("csv", authors=True)
