"""Redis, PostgreSQL and the disk going away and coming back."""

import json
import sys
from urllib.error import HTTPError
from urllib.request import urlopen

import psutil
import psycopg
import pytest
from django.core.management import call_command
from redis import Redis

from moderation.jobs.heartbeats import living
from moderation.posts.models import Post
from tests.fixtures.live import RECOVERY_SECONDS, assert_all_scored_once, family, posts_file
from tests.fixtures.processes import wait_for

pytestmark = pytest.mark.sqlite_only


def test_redis_stopped_and_emptied(site, redis_server, tmp_path):
    site.environment["REDIS_URL"] = redis_server.url
    worker = site.start("worker", "scoring")
    redis = Redis.from_url(redis_server.url)
    wait_for(lambda: redis.keys("rq:worker:*"))

    redis_server.stop()
    site("import_posts", posts_file(tmp_path, 600))
    redis_server.start()
    assert_all_scored_once(600)

    call_command("import_posts", posts_file(tmp_path, 2000))
    wait_for(lambda: Post.objects.exclude(score=None).count() > 600, pause=0.02)
    redis.flushall()
    assert_all_scored_once(2600)
    assert worker.poll() is None


def status_of(url):
    try:
        return urlopen(url).status
    except HTTPError as error:
        return error.code


def test_postgresql_restarted(flagdesk, postgres_server, tmp_path):
    def count(condition):
        with psycopg.connect(postgres_server.url) as database:
            return database.execute(f"SELECT count(*) FROM {condition}").fetchone()[0]

    flagdesk.environment["DATABASE_URL"] = postgres_server.url
    flagdesk("import_posts", posts_file(tmp_path, 3000))
    flagdesk.up()
    wait_for(lambda: count("scoring_prediction"), pause=0.05)
    postgres_server.stop()
    assert status_of(f"{flagdesk.url}/ready") == 503
    postgres_server.start()

    assert status_of(f"{flagdesk.url}/ready") == 200
    wait_for(lambda: not count("posts_post WHERE outcome = 'pending'"), RECOVERY_SECONDS, pause=1)
    assert count("scoring_prediction") == count("posts_post WHERE score IS NOT NULL") == 3000


@pytest.mark.skipif(sys.platform != "linux", reason="Changes another process's limits")
def test_a_full_disk(site, tmp_path, capfd):
    """A limit on the size of files makes writes fail as a full disk does, and needs no root."""
    worker = site.start("worker", "scoring")
    wait_for(living().exists)
    (process,) = family(worker)
    unlimited = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (4096, unlimited[1]))

    posts = posts_file(tmp_path, 2000)
    usual, site.program = site.program, ["prlimit", "--fsize=100000:", *site.program]
    refused = site("import_posts", posts, check=False)
    assert refused.returncode
    assert refused.stderr.startswith("flagdesk: ") and "disk" in refused.stderr

    site.program = usual
    site("import_posts", posts)
    wait_for(lambda: "disk" in capfd.readouterr().err)
    assert not Post.objects.exclude(outcome="pending").exists()
    process.rlimit(psutil.RLIMIT_FSIZE, unlimited)
    assert_all_scored_once(2000)
    assert len([json.loads(line) for line in site("export_labels").stdout.splitlines()]) == 2000
