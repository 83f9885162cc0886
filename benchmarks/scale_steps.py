"""What benchmarks.scale times on a site that benchmarks.large_site has filled."""

import logging
import re
import time
from collections.abc import Callable
from datetime import timedelta
from functools import cache, partial
from pathlib import Path

from django.db import connection, transaction
from django.test import Client

from moderation.accounts.models import Role, User
from moderation.insights.transparency.figures import figures_for
from moderation.jobs.models import Job
from moderation.jobs.registry import TASKS
from moderation.posts.models import Post
from moderation.review.appeals.actions import file_appeal
from moderation.review.erasure import actions as erasure
from moderation.review.reports.actions import report_post
from tests.fixtures.urls import every_path

Step = Callable[[], object]

REPEATS, ENOUGH_SECONDS, SLOW_SECONDS = 6, 0.1, 2
# In 45%, 4%, 0.6% and 0.02% of the posts, and in none.
WORDS = ["bitch", "trash", "yellow", "bridge", "xylophone"]
FILTERS = [
    *(f"q={word}" for word in WORDS),
    *["q=you+bitch", "q=bitch&author=user7", "q=trash&outcome=removed", "q=yellow&language=de", "q=🌉"],
    *["outcome=cleared", "outcome=held", "outcome=pending", "category=insult", "category=threat"],
    *["language=de", "language=fr", "min_score=0.99", "max_score=0.3", "term=bitch", "term=moron"],
    *["source=archive", "import=1", "thread=thread7", "author=user7", "since={day}", "until={day}"],
    *["held_for=flagged", "held_for=appealed", "outcome=cleared&min_score=0.5"],
]
NARROWED = ["language=de", "language=fr", "category=threat", "held_for=reported", "source=forum"]
NARROWED += ["min_score=0.99", "q=bitch", "q=yellow", "q=xylophone", "author=user7"]
FURTHER_PAGES = ["/erasure/?days=1", "/policy/automatic/?threshold=0.9", "/batches/new/?all=1&q=yellow"]
CHART_LISTS = ["decision=override", "decision=override&reason=humour", "waited=1", "waiting_at=2000-01-01"]
CHART_LISTS += ["held_until=2999-01-01", "judged=sample&model=1", "judged=sample&band=1", "reviewed_from=99"]
CHART_LISTS += ["judged=sample&missed_below=50", "error_type=other&verdict=flagged", "voted=random"]


@cache
def database_clock() -> Path | None:
    """Where Linux counts the nanoseconds of the process that serves this connection."""
    if connection.vendor == "sqlite":
        return None
    # The time of parallel workers would go uncounted.
    connection.cursor().execute("SET max_parallel_workers_per_gather = 0")
    return Path(f"/proc/{connection.connection.info.backend_pid}/schedstat")


def cpu_seconds() -> float:
    clock = database_clock()
    return time.process_time() + (int(clock.read_text().split()[0]) / 1e9 if clock else 0)


def cpu_ms(step: Step) -> float:
    """The best of several runs. Each is rolled back, so that the site can be used again."""
    costs: list[float] = []
    while len(costs) < REPEATS and sum(costs[1:]) < ENOUGH_SECONDS and min(costs, default=0) < SLOW_SECONDS:
        with transaction.atomic():
            start = cpu_seconds()
            step()
            costs.append(cpu_seconds() - start)
            transaction.set_rollback(True)
    return 1000 * min(costs)


def steps() -> dict[str, Step]:
    logging.disable(logging.WARNING)
    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.get_or_create(username="admin", role=Role.ADMIN)[0])
    first, removed = Post.objects.earliest("pk"), Post.objects.filter(outcome="removed").earliest("pk")
    day = first.posted_at.date() + timedelta(days=20)

    def page(path: str) -> str:
        response = client.get(path)
        assert response.status_code < 500, path
        return response.getvalue().decode(errors="replace")

    def review() -> None:
        text = page("/review/")
        for _ in range(5):
            decision = {"seen": re.findall(r'name="seen" value="(.*?)"', text)[0], "name": "accept"}
            text = client.post("/review/decide/", decision, headers={"HX-Request": "true"}).text

    def insights() -> None:
        page("/insights/")
        job = Job.objects.latest("pk")
        TASKS[job.task].function(job, **job.arguments)

    paths = [f"/review/?{query}" for query in NARROWED]
    for order in ("", "order=oldest", "order=highest", "order=lowest"):
        queries = ("&".join(filter(None, [query.format(day=day), order])) for query in ["", *FILTERS])
        paths += [f"/posts/?{query}" for query in queries]
    paths += [f"/posts/?{query}" for query in CHART_LISTS]
    return {
        "Open the queue and decide five posts": review,
        **{path: partial(page, path) for path in [*paths, "/posts/?page=20", *every_path(), *FURTHER_PAGES]},
        "Report a post": lambda: report_post(None, first.pk),
        "File an appeal": lambda: file_appeal(None, removed.pk),
        "Erase a post": lambda: erasure.erase_post(None, first.pk),
        "Erase an author of 1 post in 2,000": lambda: erasure.erase_author(None, "user7"),
        "Insights on all posts (a job)": insights,
        "Transparency report of all posts (a job)": lambda: figures_for(
            first.posted_at.date(), day + timedelta(days=1000)
        ),
    }
