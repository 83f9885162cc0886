from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.utils import timezone

from moderation.files.posts import FilePost
from moderation.jobs.sweep import work_off
from moderation.posts.imports import reading, uploads
from moderation.posts.imports.actions import send_to_queue, start_import
from moderation.posts.imports.running import run_import
from moderation.posts.intake import store_posts
from moderation.posts.models import Import, Label, Post, Revision
from tests.fixtures.imports import exported, numbered_csv, upload
from tests.fixtures.voting import decide_as

LABELLED = "id,text,label\n1,You idiot,OFF\n2,Good morning,NOT\n3,Good evening,\n"


def queued():
    return sorted(
        Post.objects.exclude(queue_at=None).filter(hold_reason="requested").values_list("external_id")
    )


def test_a_confirmed_edit_is_rescored_and_reopened(import_file, moderator):
    import_file("id,text\n1,You idiot\n")
    decide_as(moderator, Post.objects.get(), "relabel:insult")
    assert import_file("id,text\n1,Good morning\n", "--confirm-edits").edited == 1
    assert exported("text", "label", "score", "outcome") == [("Good morning", None, None, "pending")]
    work_off()
    assert (Post.objects.get().hold_reason, Revision.objects.count()) == ("edited", 2)


def test_labelled_posts_are_scored_but_queued_only_on_request(import_file, admin):
    entry = import_file(LABELLED)
    work_off()
    assert not Post.objects.filter(score=None).exists()
    assert not Post.objects.exclude(label=None).exclude(queue_at=None).exists()
    send_to_queue(admin, entry)
    work_off()
    assert queued() == [("1",), ("2",)]


@pytest.mark.parametrize("imported_before", [False, True])
def test_the_queue_option(import_file, imported_before):
    if imported_before:
        import_file(LABELLED)
        work_off()
    import_file(LABELLED, "--queue")
    work_off()
    assert queued() == [("1",), ("2",)]


def test_an_erased_post_is_neither_edited_nor_exported(import_file):
    import_file("id,text\n1,Forget me\n")
    Revision.objects.update(text="")
    Post.objects.update(erased_at=timezone.now())
    assert import_file("id,text,label\n1,Forget me,OFF\n", "--confirm-edits").unchanged == 1
    assert (Revision.objects.get().text, Label.objects.count(), exported()) == ("", 0, [])


def test_a_killed_import_goes_on_where_it_stopped(db, monkeypatch):
    monkeypatch.setattr(reading, "BATCH_ROWS", 4)
    entry = upload(numbered_csv(5) + "bad,row,here\n" + "same,text\n" * 2 + "last,post\n")
    start_import(None, entry)

    def die_in_second_batch(*progress):
        if Post.objects.count() > 4:
            raise SystemExit

    with pytest.raises(SystemExit):
        run_import(entry, lambda: uploads.open_upload(entry), die_in_second_batch)
    assert Post.objects.count() == 4
    work_off(["general"])
    done = Import.objects.get()
    assert (done.status, done.added, done.unchanged, done.bad, done.problems.count()) == ("done", 7, 1, 1, 1)
    assert (Post.objects.count(), Revision.objects.count()) == (7, 7)
    assert not (Import.folder() / entry.upload).exists()


def test_dropping_uploads_leaves_no_file(db):
    upload(LABELLED)
    (Import.folder() / "left-by-a-crash.csv").write_text(LABELLED)
    uploads.drop_all()
    work_off(["general"])
    assert not list(Import.folder().iterdir())
    assert Import.objects.get().status == "failed"


def test_queries_grow_with_batches_and_not_with_rows(import_file, django_assert_max_num_queries):
    with django_assert_max_num_queries(60):
        assert import_file(numbered_csv(2000)).added == 2000


@pytest.mark.django_db(transaction=True)
def test_two_senders_of_the_same_posts_add_them_once():
    def send(_):
        try:
            return store_posts("site", [FilePost(0, str(number), "Hello") for number in range(50)])
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as pool:
        changes = [stored.change for result in pool.map(send, range(4)) for stored in result]
    assert (changes.count("added"), Post.objects.count()) == (50, 50)


@pytest.mark.parametrize("model", [Post, Revision, Label])
def test_keys_to_imported_rows_are_indexed(db, model):
    """Otherwise the database scans a table for each row that an import adds or its undo deletes."""
    for relation in model._meta.get_fields(include_hidden=True):
        if (
            relation.auto_created
            and not relation.concrete
            and getattr(relation.field, "db_constraint", False)
        ):
            with connection.cursor() as cursor:
                found = connection.introspection.get_constraints(
                    cursor, relation.related_model._meta.db_table
                )
            leading = {
                each["columns"][0]
                for each in found.values()
                if each["index"] or each["unique"]
                if each["columns"]
            }
            assert relation.field.column in leading, relation.field
