from datetime import timedelta

import pytest
from django.apps import apps
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.db import connection
from django.utils import timezone

from moderation.accounts.models import AuditEntry
from moderation.accounts.refusals import Conflict, Forbidden, Refusal
from moderation.annotation.answers import Answer
from moderation.curation.models import Proposal
from moderation.curation.proposals import propose_term
from moderation.curation.vector_files import encoded_words_path
from moderation.jobs.models import Job
from moderation.jobs.sweep import work_off
from moderation.posts.imports import uploads
from moderation.posts.imports.undoing import take_back
from moderation.posts.models import Import, Post
from moderation.review import undo
from moderation.review.appeals.actions import file_appeal
from moderation.review.erasure import actions, tasks
from moderation.review.reports.actions import report_post
from moderation.scoring.models import Hit, Prediction
from tests.fixtures.appeals import edit, give_verdicts
from tests.fixtures.review import claim, decide
from tests.fixtures.voting import vote

SECRETS = ["quokkafirst", "quokkasecond", "wombatauthor", "numbat", "dingoextra", "bilbylink", "idiot"]


@pytest.mark.django_db(transaction=True)
def test_the_words_are_gone_from_every_row_and_file(admin, moderator, annotator, tmp_path):
    if connection.vendor == "sqlite":
        # As on builds of SQLite that leave deleted rows in the file.
        connection.cursor().execute("PRAGMA secure_delete=OFF")
    rows = (
        "text,author,link,mail\n"
        + f"You idiot quokkafirst {'la ' * 3000},wombatauthor,https://x.test/bilbylink,dingoextra\n"
    )
    (tmp_path / "posts.csv").write_text(rows + "".join(f"Other words {n},ann,,\n" for n in range(50)))
    call_command("import_posts", tmp_path / "posts.csv")
    Import.objects.create(
        file_name="draft.csv", upload=uploads.keep(SimpleUploadedFile("a.csv", rows.encode()))
    )
    work_off(["scoring"])
    post, other = Post.objects.order_by("pk")[:2]
    assert Hit.objects.filter(revision=post.revision).exists()
    report_post(None, post.pk, comment="numbat report")
    report_post(None, other.pk, comment="numbat by the author", reporter="wombatauthor")
    decide(moderator, post, "dispute")
    vote(annotator, post, Answer(True, "insult", comment="numbat vote"))
    decide(moderator, post, "relabel:insult", note="numbat note")
    file_appeal(None, post.pk, "numbat appeal")
    edit(post, "quokkasecond")
    Job.objects.create(
        status="failed", due_at=None, finished_at=timezone.now(), message="ValueError: 'quokkasecond'"
    )
    Import.objects.create(status="failed", error="Its columns are: 'quokkasecond'.")
    propose_term(moderator, other, "other words")
    propose_term(moderator, Post(pk=post.pk, language="en"), "quokkafirst la la")
    encoded_words_path("an encoder", "en").write_text("quokkafirst")
    (tmp_path / "votes.csv").write_text(
        f"post,annotator,label\n{other.external_id},a,NOT\n1,a,quokkasecond\n"
    )
    call_command("import_votes", tmp_path / "votes.csv")

    (settings.FLAGDESK_HOME / "before-upgrade.zip").write_text(rows)
    assert actions.erase_author(admin, "wombatauthor") == 1
    call_command("import_posts", tmp_path / "posts.csv")
    Job.objects.filter(task="scrub_database").update(due_at=timezone.now())
    work_off()

    assert Post.objects.count() == 51
    assert not Prediction.objects.filter(revision__post=post).exclude(spans=[])
    assert [proposal.text for proposal in Proposal.objects.all()] == ["other words"]
    kept = [model for model in apps.get_models() if model._meta.app_label != "curation"]
    stored = str([list(model.objects.values_list()) for model in kept])
    assert [word for word in [*SECRETS, post.external_id] if word in stored] == []
    files = b"".join(path.read_bytes() for path in settings.FLAGDESK_HOME.rglob("*") if path.is_file())
    # The search index stores only the end of a word that starts like the one before it.
    traces = ["uokka", "wombat", "umbat", "dingoextra", "bilbylink", post.external_id]
    assert [word for word in traces if word.encode() in files] == []
    assert connection.vendor != "sqlite" or b"Other words 7" in files


def test_undoing_its_import_does_not_let_it_come_back(admin, tmp_path):
    (tmp_path / "posts.csv").write_text("id,text\n1,Erase me\n2,Keep me\n")
    call_command("import_posts", tmp_path / "posts.csv")
    actions.erase_post(admin, Post.objects.get(external_id="1").pk)
    take_back(Import.objects.get(), lambda *progress: None)
    call_command("import_posts", tmp_path / "posts.csv")
    assert sorted(Post.objects.values_list("revision__text", flat=True)) == ["", "Keep me"]


def test_the_counts_stay_and_pages_say_that_it_is_erased(admin, client_of, removed_post):
    client = client_of(admin)
    page = client.post(f"/erasure/post/{removed_post.pk}/", follow=True).text
    assert "This post was erased on" in page and "Relabel" not in page
    assert "This post has been erased" in client.get("/posts/").text
    assert client.get("/posts/?q=clown").context["page"].rows == []
    removed_post.refresh_from_db()
    assert (removed_post.outcome, removed_post.score, removed_post.label.category) == (
        "removed",
        0.9,
        "insult",
    )
    assert actions.erase_post(admin, removed_post.pk) == 0


def test_it_leaves_every_queue_and_the_platform_hears(admin, make_post, scored_post, removed_post):
    pending, held = make_post(), scored_post(0.9)
    appeal = file_appeal(None, removed_post.pk)
    for post in (pending, held, removed_post):
        actions.erase_post(admin, post.pk)
        assert post.events.latest("pk").cause == "erasure"
    # A worker had already taken the pending post.
    give_verdicts([pending], 0.9)
    appeal.refresh_from_db()
    assert (claim(admin), pending.score, pending.scoring_due_at, appeal.status) == (
        None,
        None,
        None,
        "lapsed",
    )


def test_nothing_more_can_be_done_to_it(admin, removed_post):
    actions.erase_post(admin, removed_post.pk)
    for attempt in (
        lambda: decide(admin, removed_post),
        lambda: undo.undo(admin, removed_post.decisions.get()),
        lambda: report_post(None, removed_post.pk),
        lambda: file_appeal(None, removed_post.pk),
    ):
        with pytest.raises(Conflict):
            attempt()


def test_an_author_is_erased_in_one_source_after_a_preview(admin, client_of, make_post):
    ours, _, _ = make_post(author="gus"), make_post(author="gus", source="other"), make_post(author="Gus")
    client, who = client_of(admin), {"author": "gus", "source": "test"}
    assert "1 post found" in client.post("/erasure/find/", who).text
    assert not Post.objects.exclude(erased_at=None)
    client.post("/erasure/author/", who)
    assert Post.objects.exclude(erased_at=None).get() == ours


@pytest.mark.django_db(transaction=True)
def test_a_prolific_authors_posts_are_finished_by_a_job(admin, make_post, monkeypatch):
    monkeypatch.setattr(actions, "BATCH_POSTS", 2)
    monkeypatch.setattr(tasks, "BATCH_POSTS", 2)
    for _ in range(5):
        make_post(author="gus")
    assert actions.erase_author(admin, "gus") == 5
    work_off(["general"])
    assert not Post.objects.filter(erased_at=None)


@pytest.mark.parametrize("name", ["", "  ", "x" * 201])
def test_a_missing_name_erases_nothing(admin, make_post, name):
    make_post()
    with pytest.raises(Refusal):
        actions.erase_author(admin, name)


@pytest.mark.django_db(transaction=True)
def test_retention_is_previewed_runs_daily_and_spares_open_appeals(
    admin, client_of, scored_post, removed_post
):
    old, client = scored_post(), client_of(admin)
    file_appeal(None, removed_post.pk)
    Post.objects.update(created_at=timezone.now() - timedelta(days=32))
    new = scored_post()
    assert client.get("/erasure/?days=30").context["preview"] == {
        "days": 30,
        "posts": 1,
        "spared": 1,
        "waiting": 0,
    }
    client.post("/erasure/retention/", {"days": 30})
    work_off(["general"])
    assert Post.objects.exclude(erased_at=None).get() == old

    decide(admin, removed_post, "uphold")
    assert not tasks.retention.is_due()
    AuditEntry.objects.update(at=timezone.now() - timedelta(days=1))
    work_off(["general"])
    assert Post.objects.get(erased_at=None) == new


@pytest.mark.parametrize("days", ["0", "-1", "nan", "9" * 30, ""])
def test_a_bad_period_is_refused(admin, client_of, days):
    client = client_of(admin)
    assert "errorlist" in client.get("/erasure/", {"days": days}).text
    assert client.post("/erasure/retention/", {"days": days}).status_code == 400


def test_only_admins_erase(moderator, client_of, removed_post):
    for path in ("", "find/", "author/", f"post/{removed_post.pk}/", "retention/"):
        assert client_of(moderator).post("/erasure/" + path).status_code == 403
    with pytest.raises(Forbidden):
        actions.erase_post(moderator, removed_post.pk)
