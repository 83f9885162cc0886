"""Processes that are killed in the middle of their work."""

import psutil
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command

from moderation.jobs.models import Job
from moderation.posts.imports.actions import start_import, upload_file
from moderation.posts.models import Import, Post
from moderation.scoring.learning.actions import start_training
from moderation.scoring.models import ModelVersion
from tests.fixtures.live import RECOVERY_SECONDS, assert_all_scored_once, family
from tests.fixtures.processes import wait_for
from tests.toy_posts import toy_examples


def worker_of(supervisor, queue):
    return next(child for child in family(supervisor) if child.cmdline()[-2:] == ["worker", queue])


def test_workers_killed_mid_batch_and_mid_training(site, admin, redis_server, tmp_path):
    """Both in one test, since each has to wait for a lease to end."""
    rows = (f"{each.text},{each.offensive},en" for each in toy_examples(600))
    (tmp_path / "posts.csv").write_text("\n".join(["text,label,language", *rows]))
    call_command("import_posts", tmp_path / "posts.csv")
    site.environment["REDIS_URL"] = redis_server.url
    supervisor = site.up()

    wait_for(Post.objects.filter(scoring_attempts=1).exists, pause=0.02)
    worker_of(supervisor, "scoring").kill()
    assert Post.objects.filter(scoring_attempts=1, score=None).exists()

    start_training(admin, "en", "fast")
    training = Job.objects.filter(task="train_candidate")
    wait_for(training.filter(status="running").exists, pause=0.02)
    worker_of(supervisor, "training").kill()

    assert_all_scored_once(600)
    wait_for(training.filter(status="done", attempts=2).exists, RECOVERY_SECONDS, pause=1)
    assert ModelVersion.objects.filter(built_in=False).count() == 1


@pytest.mark.sqlite_only
def test_the_whole_server_killed_during_an_import(site, admin):
    count = 40_000
    rows = (f"{number},Post number {number}" for number in range(count))
    entry = upload_file(admin, SimpleUploadedFile("posts.csv", "\n".join(["id,text", *rows]).encode()))
    entry.source = "posts"
    start_import(admin, entry)
    supervisor = site.up()
    wait_for(Post.objects.exists, pause=0.01)
    processes = family(supervisor)
    supervisor.kill()
    # The children go with their supervisor.
    wait_for(lambda: all(map(has_ended, processes)), 15)
    assert 0 < Post.objects.count() < count

    site.start("worker", "general")
    wait_for(Import.objects.filter(status="done").exists, RECOVERY_SECONDS, pause=1)
    assert Import.objects.get().added == count
    assert sorted(map(int, Post.objects.values_list("external_id", flat=True))) == list(range(count))


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
