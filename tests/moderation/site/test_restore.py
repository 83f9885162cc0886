"""What a running site, and the platforms that listen to it, make of a restore."""

import pytest
from django.db.backends.base.base import BaseDatabaseWrapper

from lexicon.terms import Term
from moderation.jobs.sweep import work_off
from moderation.scoring.scorer import Scorer
from moderation.site.backup.database import load_database, save_database


def ensure_connection(database):
    if database.connection is None:
        database.connect()


@pytest.mark.django_db(transaction=True)
def test_numbers_from_before_mislead_nobody(platform, save_terms, tmp_path, monkeypatch):
    # Django's tests refuse a connection that the settings do not name, such as that to a backup.
    monkeypatch.setattr(BaseDatabaseWrapper, "ensure_connection", ensure_connection)
    save_database(tmp_path / "backup")
    save_terms(Term("grumblewort", 1.0))
    platform.submit("lost", "A grumblewort", language="en")
    work_off(["scoring"])
    (seen,) = platform.changes()
    assert Scorer("lexicon").score(["A snollygoster"], ["en"])[0].assessment.score == 0

    load_database(tmp_path / "backup")
    save_terms(Term("snollygoster", 1.0))
    (verdict,) = Scorer("lexicon").score(["A snollygoster"], ["en"])
    assert ([hit.term for hit in verdict.hits], verdict.assessment.flagged) == (["snollygoster"], True)
    platform.submit("new", language="en")
    work_off(["scoring"])
    assert [change["post_id"] for change in platform.changes(seen["sequence"])] == ["new"]
