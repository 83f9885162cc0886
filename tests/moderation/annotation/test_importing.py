import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from moderation.annotation.export import votes_for
from moderation.annotation.models import Vote, VoteImport
from moderation.files.errors import FileError
from moderation.jobs.sweep import work_off
from moderation.posts.models import Import, Post
from moderation.scoring.backlog import due_posts
from tests.fixtures.voting import INSULT, assign_posts, vote

LISTS = {
    "1": {"text": "First", "annotations": "0,0,1", "annotators": "Ann1,Ann2,Ann3", "hard_label": "0"},
    "2": {"text": "Second", "annotations": [1, 1], "annotators": ["Ann1", "Ann4"], "hard_label": "1"},
}


@pytest.fixture
def import_votes(db, tmp_path, capsys):
    def run(content, *options, name="votes.csv"):
        (tmp_path / name).write_text(content)
        call_command("import_votes", tmp_path / name, *options)
        return capsys.readouterr().err

    return run


def stored():
    return list(Vote.objects.order_by("pk").values_list("revision__post__external_id", "name", "offensive"))


def labels():
    return list(Post.objects.order_by("pk").values_list("external_id", "label__offensive"))


def test_md_agreements_layout_brings_posts_labels_and_votes_once(import_votes):
    assert "5 votes added" in import_votes(json.dumps(LISTS), name="md.json")
    assert "0 votes added to the source 'md', 5 already stored" in import_votes(
        json.dumps(LISTS), name="md.json"
    )
    assert stored()[2:4] == [("1", "Ann3", True), ("2", "Ann1", True)]
    assert labels() == [("1", False), ("2", True)]


def test_a_table_finds_its_source_and_reports_bad_rows(import_votes, imported_post):
    imported_post(external_id="007")
    rows = [
        "007,a,insult",
        "007,b,OFF",
        "007,c,?",
        "007,a,NOT",
        "7,a,NOT",
        "007,d,maybe",
        "007,,NOT",
        "007,e,",
    ]
    report = import_votes("\n".join(["Post,Annotator,Label", *rows]))
    assert stored() == [("007", "a", True), ("007", "b", True), ("007", "c", None)]
    assert [line[:6] for line in report.splitlines()[:-1]] == [f"Row {number}:" for number in range(5, 10)]
    assert labels() == [("007", False)]


def test_new_posts_get_their_majoritys_label_and_are_scored(import_votes):
    import_votes(
        "post,annotator,label\nYou fool,a,1\nYou fool,b,1\nYou fool,c,0\nWell well,a,1\nWell well,b,0\n"
    )
    assert [offensive for _, offensive in labels()] == [True, None]
    assert due_posts().count() == 2


def test_votes_never_land_on_the_wrong_post(import_votes, make_post):
    for source in ("one", "two"):
        make_post("Stored", source=source, external_id="1")
    with pytest.raises(FileError, match="Several sources"):
        import_votes("post,annotator,label\n1,a,OFF\n")
    with pytest.raises(FileError, match="another text"):
        import_votes("id,text,annotator,label\n1,Different,a,OFF\n", "--source", "one")
    assert not VoteImport.objects.exists()


def test_an_upload_is_imported_deleted_and_undone(admin, client_of):
    client = client_of(admin)
    client.post("/assignments/votes/", {"file": SimpleUploadedFile("md.json", json.dumps(LISTS).encode())})
    client.post("/assignments/votes/", {"file": SimpleUploadedFile("bad.csv", b"id,label\n1,OFF\n")})
    uploads = set(Import.folder().iterdir())
    work_off(["general"])
    page = client.get("/assignments/votes/").text
    assert "Votes added: 5." in page
    assert "no annotator column" in page
    assert len(uploads - set(Import.folder().iterdir())) == 2
    client.post(f"/assignments/votes/{VoteImport.objects.earliest('pk').pk}/undo/")
    work_off(["general"])
    assert stored() == labels() == []


def test_votes_are_exported_with_their_post_under_stable_pseudonyms(import_votes, voters):
    import_votes(json.dumps(LISTS), name="md.json")
    first, second = Post.objects.order_by("pk")
    assign_posts([second])
    vote(voters[0], second, INSULT._replace(comment="I am voter1"))
    votes = votes_for([first.pk, second.pk])
    assert [each["label"] for each in votes[first.pk]] == ["NOT", "NOT", "OFF"]
    assert votes[first.pk][0]["annotator"] == votes[second.pk][0]["annotator"]
    assert len({each["annotator"] for own in votes.values() for each in own}) == 5
    assert not any(name in str(votes) for name in ("Ann1", "voter1"))
