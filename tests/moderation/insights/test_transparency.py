import csv
import io
from datetime import timedelta

import pytest
from django.db.models import F

from moderation.insights.transparency import views
from moderation.jobs.sweep import work_off
from moderation.review import undo
from moderation.review.appeals.actions import file_appeal
from moderation.review.erasure.actions import erase_post
from moderation.review.models import Appeal, ApprovedModel
from moderation.review.reports.actions import report_post
from moderation.scoring.catalogue import named_version
from tests.fixtures.appeals import set_policy
from tests.fixtures.review import decide

PAGE = "/transparency/"


@pytest.fixture
def month(admin, moderator, scored_post, removed_post):
    reported = scored_post()
    for _ in range(3):
        report_post(None, reported.pk, "threat")
    decide(moderator, reported, "relabel:threat")
    undo.undo(moderator, decide(moderator, scored_post(0.8)))
    for post, name, hours in [(removed_post, "uphold", 1), (reported, "not_offensive", 4)]:
        appeal = file_appeal(None, post.pk)
        decide(admin, post, name)
        Appeal.objects.filter(pk=appeal.pk).update(created_at=F("closed_at") - timedelta(hours=hours))
    set_policy(auto_remove_from=0.9, spot_check_share=1)
    ApprovedModel.objects.create(version=named_version("fast", "en"))
    decide(admin, scored_post(0.99), "override")
    decide(admin, scored_post(0.99), "accept")


def values(client, **query):
    rows = csv.DictReader(
        io.StringIO(client.get(PAGE, {"format": "csv", **query}).content.decode("utf-8-sig"))
    )
    return {f"{row['section']}.{row['name']}": float(row["value"]) if row["value"] else None for row in rows}


def test_the_figures(admin, client_of, month):
    expected = {
        "reports.posts": 5,
        "reports.reports": 3,
        "reports.reported_posts": 1,
        "reports_by_category.threat": 3,
        "removals.removals": 4,
        "removals.automated_share": 0.5,
        "removals.reversed_without_appeal": 1,
        "removals_by_category.insult": 3,
        "removals_by_category.threat": 1,
        "removals_by_origin.model": 3,
        "removals_by_origin.report": 1,
        "appeals.filed": 2,
        "appeals.upheld": 1,
        "appeals.reversed": 1,
        "appeals.open": 0,
        "times.appeal_to_result": 2.5 * 3600,
        "errors.wrongly_automated": 0.5,
        "errors.missed": None,
    }
    found = values(client_of(admin))
    assert {name: found[name] for name in expected} == expected
    assert "2\xa0hours, 30\xa0minutes" in client_of(admin).get(PAGE).text


def test_erasure_changes_no_figure(admin, client_of, month, removed_post):
    before = values(client_of(admin))
    erase_post(admin, removed_post.pk)
    assert values(client_of(admin)) == before


def test_another_period_is_empty(admin, client_of, month):
    assert not any(values(client_of(admin), since="0001-01-01", until="2020-01-01").values())


def test_a_large_site_gets_the_same_figures_from_a_job(admin, client_of, month, monkeypatch):
    client = client_of(admin)
    at_once = values(client)
    monkeypatch.setattr(views, "MOST_POSTS_AT_ONCE", 0)
    assert "<progress" in client.get(PAGE).text
    work_off(["general"])
    assert values(client) == at_once


@pytest.mark.parametrize("query", [{"since": "soon"}, {"until": "\0"}, {"since": "9999-12-31"}])
def test_a_bad_period_is_refused(admin, client_of, query):
    assert client_of(admin).get(PAGE, query).status_code == 400


def test_it_is_for_admins(moderator, client_of):
    assert client_of(moderator).get(PAGE).status_code == 403
