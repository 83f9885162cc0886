"""Times the Insights page, its job and the lists behind its charts on a large SQLite site, in CPU time.

python -m benchmarks.insights [POSTS]
"""

from collections.abc import Callable

from benchmarks.appeals import main

# On top of that benchmark's site: every post has a prediction and one of 30 days, and decisions vary.
CHANGES = [
    "UPDATE posts_post SET language = 'en', posted_at = datetime('now', -(id % 30) || ' days'), "
    "held_at = CASE WHEN queue_at IS NOT NULL THEN datetime('now', -(id % 700) || ' hours') END",
    "CREATE TEMPORARY TABLE one AS SELECT * FROM scoring_prediction LIMIT 1",
    "INSERT INTO scoring_prediction (revision_id, score, flagged, model_version_id, category, spans, "
    "stand_in, awaits_rescoring, created_at) SELECT p.id, p.score, 0, model_version_id, '', '[]', 0, 0, "
    "one.created_at FROM posts_post p, one WHERE NOT p.flagged",
    "UPDATE review_decision SET held_at = datetime('now', -(id % 700 + id % 9) || ' hours'), "
    "created_at = datetime('now', -(id % 700) || ' hours'), kind = IIF(id % 7, 'accept', 'override'), "
    "prediction_id = (SELECT id FROM scoring_prediction WHERE revision_id = review_decision.revision_id)",
    "UPDATE posts_label SET offensive = NOT offensive WHERE id % 7 = 0",
]


def steps() -> dict[str, Callable[[], object]]:
    from django.db import connection
    from django.test import Client

    from moderation.accounts.models import Role, User
    from moderation.jobs.models import Job
    from moderation.jobs.runner import run_job

    for change in CHANGES:
        connection.cursor().execute(change)
    client = Client(SERVER_NAME="localhost")
    client.force_login(User.objects.create(username="admin", role=Role.ADMIN))

    def page(url: str) -> None:
        assert client.get(url).status_code == 200

    def count() -> None:
        for job in Job.objects.filter(arguments__query=""):
            run_job(job.pk)

    # The first requests load the code.
    page("/insights/?source=none")
    page("/posts/?error_type=other&source=none")
    import scipy.special  # noqa: F401

    lists = [
        *("decision=override", "decision=override&reason=humour", "waited=1", "waiting_at=2000-01-01"),
        *("held_until=2999-01-01", "judged=sample&model=1", "judged=sample&band=1", "reviewed_from=99"),
        *("judged=sample&missed_below=50", "error_type=other&verdict=flagged", "voted=random"),
    ]
    return {
        "First request": lambda: page("/insights/"),
        "The job": count,
        "Next request": lambda: page("/insights/"),
        **{query: lambda query=query: page(f"/posts/?{query}") for query in lists},
    }


if __name__ == "__main__":
    main(steps)
