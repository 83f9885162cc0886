import pytest

from moderation.accounts.refusals import Conflict, Forbidden
from moderation.jobs.sweep import work_off
from moderation.posts.imports.actions import start_import, undo_import
from moderation.posts.models import Label, Post, Revision
from moderation.review.models import Skip
from tests.fixtures.imports import exported, upload
from tests.fixtures.voting import decide_as

FILE = "id,text,label\n1,You idiot,\n2,Good morning,NOT\n"


def undo(entry):
    undo_import(None, entry)
    work_off()
    entry.refresh_from_db()


def test_undo_deletes_scored_and_skipped_posts_and_no_others(import_file, moderator):
    import_file("text\nAn earlier post\n", name="earlier.csv")
    entry = import_file(FILE)
    work_off()
    Skip.objects.create(post=entry.posts.earliest("pk"), moderator=moderator)
    undo(entry)
    assert (entry.status, entry.spared, exported("text")) == ("undone", 0, [("An earlier post",)])
    assert (Revision.objects.count(), Label.objects.count()) == (1, 0)
    with pytest.raises(Conflict):
        undo(entry)
    assert import_file(FILE).added == 2


def test_a_decided_post_stays(import_file, moderator):
    entry = import_file(FILE)
    decide_as(moderator, Post.objects.get(external_id="1"), "relabel:insult")
    undo(entry)
    assert (entry.spared, exported("id", "outcome")) == (1, [("1", "removed")])


def test_edits_and_labels_are_taken_back(import_file, moderator):
    import_file(FILE)
    work_off()
    decide_as(moderator, Post.objects.get(external_id="1"), "relabel:insult")
    before = exported()
    entry = import_file("id,text,label\n1,Sorry,\n2,Good morning,OFF\n", "--confirm-edits")
    work_off()
    assert (entry.edited, entry.relabelled) == (1, 1)
    undo(entry)
    assert exported() == before


def test_undo_stops_an_import_that_is_waiting(db):
    entry = upload(FILE)
    start_import(None, entry)
    undo(entry)
    assert (entry.status, entry.upload, Post.objects.count()) == ("undone", "", 0)


def test_only_admins_undo(import_file, moderator):
    with pytest.raises(Forbidden):
        undo_import(moderator, import_file(FILE))
