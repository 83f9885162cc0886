from django.db.migrations.recorder import MigrationRecorder
from prometheus_client.parser import text_string_to_metric_families

from moderation.jobs.heartbeats import beat
from moderation.jobs.models import Job
from moderation.jobs.sweep import work_off


def test_a_site_is_ready_only_with_its_own_schema(db, client):
    assert client.get("/ready").status_code == 200
    MigrationRecorder.Migration.objects.create(app="posts", name="9999_later")
    assert (client.get("/ready").status_code, client.get("/health").status_code) == (503, 200)


def test_metrics_need_the_token(db, client, settings):
    assert client.get("/metrics", HTTP_AUTHORIZATION="Bearer ").status_code == 403
    settings.METRICS_TOKEN = "right"
    assert client.get("/metrics", HTTP_AUTHORIZATION="Bearer wrong").status_code == 403


def test_metrics_count_posts_and_workers(client, settings, make_post, held_post):
    settings.METRICS_TOKEN = "right"
    make_post(), make_post(), held_post()
    beat("scoring"), beat("scoring")
    families = text_string_to_metric_families(client.get("/metrics", HTTP_AUTHORIZATION="Bearer right").text)
    values = {
        (each.name, *each.labels.values()): each.value for family in families for each in family.samples
    }
    assert values["flagdesk_posts", "held"] == values["flagdesk_review_backlog",] == 1
    assert values["flagdesk_scoring_backlog",] == 2
    assert (values["flagdesk_workers", "scoring"], values["flagdesk_workers", "training"]) == (1, 0)


def test_a_failed_job_is_shown_and_can_be_retried(admin, client_of):
    job = Job.objects.create(
        task="score_posts", queue="scoring", status="failed", due_at=None, message="No space"
    )
    client = client_of(admin)
    assert "No space" in client.get("/status/").text
    client.post(f"/status/jobs/{job.pk}/retry/")
    work_off()
    assert "No job has failed" in client.get("/status/").text


def test_posts_that_were_set_aside_can_be_scored_again(admin, client_of, make_post):
    post = make_post("Have a nice day", scoring_attempts=9)
    work_off()
    client = client_of(admin)
    assert "Scoring failed for 1 post" in client.get("/status/").text
    client.post("/status/posts/retry/")
    work_off()
    post.refresh_from_db()
    assert post.outcome == "cleared"
