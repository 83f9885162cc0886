"""Times reports, appeals, error rates and erasure on a large SQLite site, in CPU time.

python -m benchmarks.appeals [POSTS]
"""

import sys
import time
from collections.abc import Callable

from benchmarks.sites import fresh_site


def fill(posts: int) -> None:
    """A tenth of the posts are flagged and half of those decided; 1 in 200 of the others is spot-checked."""
    from django.db import connection, transaction

    from moderation.posts.bulk import insert_rows
    from moderation.posts.models import Label, Post, Revision
    from moderation.review.models import Decision, SpotCheck
    from moderation.scoring.catalogue import active_version
    from moderation.scoring.models import Prediction

    ids = range(1, posts + 1)
    flagged, decided, checked = ids[9::10], ids[19::20], ids[0::200]
    score = {pk: 0.5 + pk % 997 / 1994 for pk in flagged}
    with connection.constraint_checks_disabled(), transaction.atomic():
        texts = [
            (pk, pk, f"Post {pk} says word{pk % 5000} about topic{pk % 77}", f"user{pk % 2000}") for pk in ids
        ]
        insert_rows(Revision(), ["id", "post", "text", "author"], texts)
        insert_rows(
            Post(source="large", outcome="cleared", scoring_due_at=None, predicted_category="insult"),
            ["id", "external_id", "revision", "score", "flagged"],
            [(pk, str(pk), pk, score.get(pk, 0.1), pk in score) for pk in ids],
        )
        verdict = Prediction(model_version=active_version("en"), flagged=True)
        insert_rows(verdict, ["revision", "score"], list(score.items()))
        labels = [(pk, pk, pk % 20 == 0) for pk in (*decided, *checked)]
        insert_rows(Label(origin="decided"), ["id", "revision", "offensive"], labels)
        removal = Decision(kind="accept", outcome="removed", origin="model", held_at=verdict.created_at)
        insert_rows(removal, ["post", "revision", "label"], [(pk, pk, pk) for pk in decided])
        insert_rows(SpotCheck(probability=0.005), ["revision"], [(pk,) for pk in checked])
        cursor = connection.cursor()
        cursor.execute("UPDATE posts_post SET label_id = id WHERE id IN (SELECT id FROM posts_label)")
        cursor.execute("UPDATE posts_post SET outcome = 'removed' WHERE flagged AND label_id IS NOT NULL")
        cursor.execute(
            "UPDATE posts_post SET outcome = 'held', hold_reason = 'flagged', queue_at = created_at "
            "WHERE flagged AND label_id IS NULL"
        )


def steps() -> dict[str, Callable[[], object]]:
    from django.test import Client
    from django.utils import timezone

    from moderation.accounts.models import Role, User
    from moderation.insights.transparency.figures import figures_for
    from moderation.posts.models import Post
    from moderation.review.appeals.actions import file_appeal
    from moderation.review.erasure import actions, scrubbing
    from moderation.review.reports.actions import report_post
    from moderation.review.spot_checks.rates import error_rates

    client, today = Client(SERVER_NAME="localhost"), timezone.now().date()
    client.force_login(User.objects.create(username="admin", role=Role.ADMIN))

    def page(url: str) -> None:
        assert client.get(url).status_code == 200

    # The first request loads the code.
    page("/policy/automatic/?threshold=0.999")
    urls = ["/review/", "/appeals/", "/policy/automatic/", "/erasure/?days=1"]
    return {
        "Report a post": lambda: report_post(None, 2),
        "File an appeal": lambda: file_appeal(None, 20),
        **{url: lambda url=url: page(url) for url in urls},
        "Error rates of all posts": lambda: error_rates(Post.objects.all()),
        "Transparency report of all posts": lambda: figures_for(today, today),
        "Erase a post": lambda: actions.erase_post(None, 3),
        "Erase an author of 1 post in 2,000": lambda: actions.erase_author(None, "user7"),
        "Rewrite the database's file": scrubbing.scrub,
    }


def main(steps: Callable[[], dict[str, Callable[[], object]]]) -> None:
    with fresh_site("fast"):
        fill(int(sys.argv[1]) if sys.argv[1:] else 1_000_000)
        for name, step in steps().items():
            start = time.process_time()
            step()
            print(f"{name:40}{1000 * (time.process_time() - start):10,.0f} ms", flush=True)


if __name__ == "__main__":
    main(steps)
