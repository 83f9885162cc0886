from datetime import timedelta

import pytest
from django.apps import apps
from django.db.models import F
from django.utils import timezone

from moderation.accounts.models import User
from moderation.annotation.models import Dispute
from moderation.api.models import Delivery, Webhook
from moderation.curation.models import Proposal
from moderation.jobs.models import Job
from moderation.jobs.sweep import work_off
from moderation.posts import states
from moderation.posts.models import Import, Post
from moderation.review.models import Appeal, Decision, Report
from moderation.scoring.models import Comparison, ModelVersion
from moderation.site.demo.posts import SOURCE, add_sample_posts, sample_posts
from tests.fixtures.appeals import give_verdicts
from tests.fixtures.review import decide

PAGES_WITH_ROWS = ["/doubts/", "/disputes/?show=split", "/disputes/?show=ended", "/assignments/"]
# What a site has or keeps without any sample data.
KEPT = {"AuditEntry", "Bookmark", "DoubtRun", "FeedEntry", "Job", "LexiconVersion", "Term", "TermChange"}
KEPT |= {"Activation", "Category", "Claim", "Policy", "Session", "ModelVersion"}


def row_counts():
    return {
        model.__name__: model.objects.count() for model in apps.get_models() if model.__name__ not in KEPT
    }


def test_the_demo_fills_every_page_once_and_leaves_nothing_behind(admin, moderator, client_of):
    Webhook.objects.create(url="http://127.0.0.1/unused", active=False)
    client, before = client_of(admin), row_counts()
    add_sample_posts(None)
    work_off()
    assert not Job.objects.exclude(status="done").values_list("task", "message")

    for language in ("en", "de"):
        assert Post.objects.filter(language=language, outcome="held", queue_at__isnull=False).count() >= 10
    assert not Post.objects.exclude(extra={})
    charts = [chart for each in client.get("/insights/").context["sections"].values() for chart in each]
    assert [chart.key for chart in charts if not chart.rows] == []
    assert client.get("/vote/").context["dispute"]
    assert [path for path in PAGES_WITH_ROWS if not client.get(path).context["page"].rows] == []
    assert set(Appeal.objects.values_list("status", flat=True)) == {"open", "upheld", "reversed"}
    assert Dispute.objects.filter(status="adjudicated")
    assert {each.candidate.language for each in Comparison.objects.all()} == {"en", "de"}
    assert Report.objects.exists()
    assert set(Proposal.objects.values_list("language", flat=True)) == {"en", "de"}
    assert Decision.objects.filter(created_at__lt=timezone.now() - timedelta(weeks=2))
    assert not Decision.objects.filter(created_at__lt=F("held_at"))
    assert not Decision.objects.filter(created_at__gt=timezone.now())
    assert not Delivery.objects.exists()
    for user in User.objects.exclude(pk__in=[admin.pk, moderator.pk]):
        assert (user.username[:7], user.is_active, user.has_usable_password()) == ("sample-", False, False)

    filled = row_counts()
    add_sample_posts(None)
    work_off()
    assert row_counts() == filled

    # The full model takes over from a stand-in.
    removed = list(Post.objects.filter(outcome="removed"))
    with states.changing([post.pk for post in removed], "scoring") as posts:
        for post in posts:
            states.rescore(post)
    assert {post.outcome for post in give_verdicts(removed, 0.1)} == {"removed"}

    decide(admin, Post.objects.filter(hold_reason="flagged").earliest("pk"))
    assert "Sample data" in client_of(moderator).get("/posts/").text
    assert client_of(moderator).post("/sample-data/remove/").status_code == 403
    assert "200 sample posts" in client.get("/sample-data/remove/").text
    client.post("/sample-data/remove/")
    work_off()
    assert row_counts() == before
    assert not ModelVersion.objects.filter(built_in=False)
    assert "sample-notice" not in client.get("/posts/").text


@pytest.mark.parametrize("name", ["17", "demo-001"])
def test_an_imported_file_of_the_same_name_is_no_sample(name, make_post, admin, client_of):
    entry = Import.objects.create(file_name="sample-data.csv") if name == "demo-001" else None
    make_post(source=SOURCE, external_id=name, imported_with=entry)
    assert not sample_posts()
    client_of(admin).post("/sample-data/remove/")
    assert Post.objects.count() == 1
