"""Backups and upgrades, through the real commands."""

import json
import sqlite3
from contextlib import closing
from zipfile import ZipFile

import pytest

from tests.fixtures.processes import Flagdesk
from tests.toy_posts import toy_examples

pytestmark = pytest.mark.sqlite_only


@pytest.fixture
def posts(tmp_path):
    path = tmp_path / "posts.jsonl"
    rows = [{"text": f"{each.text} – Grüße", "label": each.offensive, "likes": 3} for each in toy_examples()]
    path.write_text("\n".join(map(json.dumps, rows)))
    return path


def change_database(flagdesk, sql):
    with closing(sqlite3.connect(flagdesk.home / "flagdesk.sqlite3")) as database:
        database.executescript(sql)


def test_a_running_site_moves_to_postgresql_and_back(flagdesk, postgres_server, posts, tmp_path):
    (tmp_path / "terms.txt").write_text("grumblewort\n")
    flagdesk("import_terms", tmp_path / "terms.txt", "--language", "en")
    flagdesk("import_posts", posts)
    flagdesk("train", posts, "--name", "toy", "--language", "en", "--recipe", "fast")
    flagdesk("worker", "--burst", "scoring")

    def contents(site):
        return site("export_labels").stdout, site("score", posts, "--model", "toy").stdout

    expected = contents(flagdesk)
    assert '"term":"grumblewort"' in expected[1].replace(" ", "")
    flagdesk.start("worker")
    flagdesk("backup", tmp_path / "first.zip")
    assert (tmp_path / "first.zip").stat().st_mode & 0o077 == 0

    moved, back = Flagdesk(tmp_path / "moved"), Flagdesk(tmp_path / "back")
    moved.environment["DATABASE_URL"] = postgres_server.url
    moved("restore", tmp_path / "first.zip")
    moved("backup", tmp_path / "second.zip")
    assert "120 added" in moved("import_posts", posts, "--source", "new ids follow the old").stderr
    back("restore", tmp_path / "second.zip")
    assert contents(back) == expected
    assert len(back.query("SELECT rowid FROM posts_search('grüße')")) == 120
    assert (back.home / "secret_key").read_text() == (flagdesk.home / "secret_key").read_text()


def test_a_restore_loses_nothing_by_accident(flagdesk, posts, tmp_path):
    backup = tmp_path / "empty.zip"
    flagdesk("backup", backup)
    flagdesk("import_posts", posts)
    (tmp_path / "cut.zip").write_bytes(backup.read_bytes()[:-100])
    assert "--replace" in flagdesk("restore", backup, check=False).stderr
    assert "damaged" in flagdesk("restore", tmp_path / "cut.zip", "--replace", check=False).stderr
    assert len(flagdesk.query("SELECT id FROM posts_post")) == 120
    flagdesk("restore", backup, "--replace")
    assert flagdesk.query("SELECT id FROM posts_post") == []


def test_an_upgrade_is_backed_up_and_a_mismatched_process_refuses_to_run(flagdesk, posts):
    flagdesk("import_posts", posts)
    change_database(
        flagdesk, "DROP TABLE django_session; DELETE FROM django_migrations WHERE app = 'sessions'"
    )
    assert "Run `flagdesk migrate` first" in flagdesk("worker", "--burst", check=False).stderr

    flagdesk("migrate")
    backup = flagdesk.home / "before-upgrade.zip"
    assert b'"django_session"' not in ZipFile(backup).read("flagdesk.sqlite3")[:200_000]
    flagdesk("restore", backup, "--replace")
    assert len(flagdesk.query("SELECT id FROM posts_post")) == 120
    assert flagdesk.query("SELECT * FROM django_session") == []

    change_database(
        flagdesk, "INSERT INTO django_migrations VALUES (999, 'posts', '9999_later', '2099-01-01')"
    )
    assert "newer Flagdesk" in flagdesk("up", "--port", 0, check=False).stderr
