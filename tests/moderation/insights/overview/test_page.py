import re
from urllib.parse import urlsplit

import pytest
from django.http import QueryDict

from moderation.accounts.models import AuditEntry, Role
from moderation.annotation.models import Vote
from moderation.insights.overview import views
from moderation.jobs.sweep import work_off
from moderation.posts.policy import current_policy
from moderation.review.counted.filters import chart_fields
from moderation.review.filters import PostFilter
from tests.fixtures.appeals import set_policy
from tests.fixtures.insights import MARKUP

ESTIMATES = {"versions", "calibration"}


def charts_of(response):
    return {chart.key: chart for charts in response.context["sections"].values() for chart in charts}


def listed(link):
    filters = PostFilter(QueryDict(urlsplit(link).query), current_policy())
    assert filters.is_valid(), link
    return filters.posts().count()


@pytest.fixture
def votes(judged_site):
    pairs = zip(judged_site["low"][:4], [(True, True), (True, False), (False, False), (True,)], strict=True)
    for post, answers in pairs:
        for name, offensive in zip("ab", answers, strict=False):
            Vote.objects.create(revision=post.revision, pool="imported", name=name, offensive=offensive)


@pytest.mark.parametrize("query", ["", "language=EN", "source=forum-de&since=2020-01-01&until=2999-01-01"])
def test_every_link_lists_exactly_the_posts_counted(votes, admin, client_of, query):
    set_policy(name_moderators=True)
    response = client_of(admin).get(f"/insights/?{query}")
    charts = charts_of(response)
    assert query or all(chart.rows for chart in charts.values())
    for key, chart in charts.items():
        for point in (point for row in chart.rows for point in row.points if point.link):
            stated = re.search(r"(\d+)( judged)?$", point.text) if key in {*ESTIMATES, "agreement"} else None
            assert listed(point.link) == (int(stated[1]) if stated else point.value), (key, point)
    days = response.context["figures"]["scores"]["days"]
    for reviewed, _ in (row.points for row in response.context["slider"].rows if row.points[0].link):
        assert listed(reviewed.link) == reviewed.value * days


def test_agreement(votes, admin, client_of):
    (row,) = charts_of(client_of(admin).get("/insights/"))["agreement"].rows
    # Of 6 votes, 3 each way, one pair differs: 1 - 2 / (2 x 3 x 3 / 5).
    assert row.points[0].value == pytest.approx(4 / 9)


def test_moderators_are_named_only_if_the_policy_says_so(judged_site, admin, moderator, client_of):
    moderator.username = "named-person"
    moderator.save()
    client, link = client_of(admin), f"/posts/?decided_by={moderator.pk}"
    assert "named-person" not in client.get("/insights/").text
    assert not client.get(link).context["rows"]
    set_policy(name_moderators=True)
    assert "named-person" in client.get("/insights/").text
    assert len(client.get(link).context["rows"]) == 13


def test_a_large_site_gets_the_same_figures_from_a_job(votes, admin, client_of, monkeypatch):
    client = client_of(admin)
    at_once = client.get("/insights/?language=de").context["figures"]
    monkeypatch.setattr(views, "MOST_POSTS_AT_ONCE", 1)
    assert "<progress" in client.get("/insights/?language=de").text
    work_off(["general"])
    counted = client.get("/insights/?language=de").context["figures"]
    assert counted | {"backlog": None} == at_once | {"backlog": None}


def test_the_number_of_queries_is_bounded(judged_site, admin, client_of, django_assert_max_num_queries):
    client = client_of(admin)
    with django_assert_max_num_queries(65):
        assert MARKUP not in client.get("/insights/").text


@pytest.mark.parametrize("role", Role)
def test_only_admins_see_it_and_save_a_threshold(role, make_user, client_of):
    client, allowed = client_of(make_user("person", role)), role == Role.ADMIN
    assert client.get("/insights/").status_code == (200 if allowed else 403)
    assert client.post("/insights/threshold/", {"threshold": "0.7"}).status_code == (302 if allowed else 403)
    assert current_policy().threshold == (0.7 if allowed else None)
    assert AuditEntry.objects.filter(action="change_policy").exists() == allowed


def test_a_bad_threshold_changes_nothing_and_an_empty_one_clears_it(admin, client_of):
    set_policy(threshold=0.4)
    client = client_of(admin)
    for data in ({}, *({"threshold": value} for value in ("1.1", "-1", "nan", "x"))):
        assert 400 <= client.post("/insights/threshold/", data).status_code < 500
    assert current_policy().threshold == 0.4
    client.post("/insights/threshold/", {"threshold": ""})
    assert current_policy().threshold is None


def test_bad_filters_are_refused(judged_site, admin, client_of):
    client = client_of(admin)
    for query in ("since=x", "since=2026-02-02&until=2026-02-01"):
        assert client.get(f"/insights/?{query}").status_code == 400
    assert "No post matches" in client.get("/insights/?since=0001-01-01&until=9999-12-31&source=none").text
    for name in chart_fields(current_policy()):
        for value in ("9" * 30, "0001-01-01T00:00%2B12:00", "nan"):
            assert not listed_safely(f"{name}={value}"), (name, value)


def listed_safely(query):
    return PostFilter(QueryDict(query), current_policy()).posts().count()
