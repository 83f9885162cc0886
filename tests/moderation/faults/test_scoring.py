"""Models and posts that break scoring."""

from datetime import timedelta

from django.utils import timezone

from moderation.jobs.models import Job
from moderation.jobs.sweep import PAUSE_AFTER_FAILURE, work_off
from moderation.posts.models import Post
from moderation.scoring import catalogue
from moderation.scoring.scorer import Scorer
from tests.fixtures.live import assert_all_scored_once


def let_time_pass():
    Job.objects.exclude(due_at=None).update(due_at=timezone.now())
    Job.objects.update(finished_at=timezone.now() - PAUSE_AFTER_FAILURE - timedelta(seconds=1))


def test_a_corrupt_model_file_clears_nothing_and_is_named(admin, client_of, make_post):
    weights = catalogue.folder_of(catalogue.active_version("en")) / "weights.safetensors"
    assert weights.is_relative_to(catalogue.settings.FLAGDESK_HOME)
    whole = weights.read_bytes()
    make_post("Have a nice day")
    try:
        weights.write_bytes(whole[:-100])
        catalogue.stored_model.cache_clear()
        for _ in range(6):
            work_off()
            let_time_pass()
        assert Post.objects.get().outcome == "pending"
        client = client_of(admin)
        assert "is damaged" in client.get("/status/").text
        assert client.get("/review/").status_code == client.get("/models/", follow=True).status_code == 200
    finally:
        weights.write_bytes(whole)
    work_off()
    assert_all_scored_once(1)


def test_one_post_that_crashes_the_scorer_is_set_aside_alone(make_post, monkeypatch):
    score = Scorer.score

    def fragile(self, texts, *arguments, **options):
        if "Poison" in texts:
            raise RuntimeError("Cannot read this")
        return score(self, texts, *arguments, **options)

    monkeypatch.setattr(Scorer, "score", fragile)
    posts = [make_post("Poison" if number == 30 else "Have a nice day") for number in range(60)]
    work_off()
    (failed,) = Post.objects.exclude(outcome="cleared")
    assert (failed, failed.outcome, failed.hold_reason) == (posts[30], "held", "failed")
