"""Times the curation pages, a preview and a refresh on a large site, and measures HurtLex's false hits.

Usage: python -m benchmarks.lexicon_site DATA [--posts 1000000]

It fills a throw-away SQLite site with copies of 2,000 GermEval 2018 training tweets. Figures are CPU time.
"""

import argparse
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from benchmarks.sites import fresh_site
from classifiers.corpora import load_training_file
from lexicon.matcher import Matcher
from lexicon.terms import Term

# For each table, the columns that must differ in a copy. {0} is the copy's offset.
SHIFTED = {
    "posts_post": {"id": "id + {0}", "revision_id": "revision_id + {0}", "external_id": "id + {0}"},
    "posts_revision": {"id": "id + {0}", "post_id": "post_id + {0}"},
    "scoring_hit": {"id": "NULL", "revision_id": "revision_id + {0}"},
}


@contextmanager
def timed(step: str) -> Iterator[None]:
    start = time.process_time()
    yield
    print(f"{step}: {time.process_time() - start:.2f} s")


def fill(texts: list[str], posts: int) -> None:
    from django.db import connection, transaction

    from moderation.jobs.sweep import work_off
    from moderation.posts.models import Post, Revision
    from moderation.scoring.catalogue import activate_model, named_version

    activate_model(None, named_version("fast", "de"))
    with transaction.atomic():
        for number, text in enumerate(texts, 1):
            known = {"language": "de", "language_given": True}
            Post.objects.create(pk=number, source="a", external_id=number, revision_id=number, **known)
            Revision.objects.create(pk=number, post_id=number, text=text)
    work_off(["scoring"])
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("DROP TRIGGER posts_search_insert")
        for table, shifted in SHIFTED.items():
            names = [column.name for column in connection.introspection.get_table_description(cursor, table)]
            values = ", ".join(shifted.get(name, f'"{name}"') for name in names)
            first = f"{'revision_id' if table == 'scoring_hit' else 'id'} <= {len(texts)}"
            for offset in range(len(texts), posts, len(texts)):
                cursor.execute(
                    f"INSERT INTO {table} SELECT {values.format(offset)} FROM {table} WHERE {first}"
                )


def time_site() -> None:
    from django.test import Client

    from moderation.accounts.models import Role, User
    from moderation.curation.changes import changes_of, save_changes
    from moderation.jobs.sweep import work_off
    from moderation.scoring.hits.preview import preview

    client = Client(headers={"host": "localhost"})
    client.force_login(User.objects.create(username="admin", role=Role.ADMIN))
    client.get("/lexicon/de/")
    with timed("Counting all terms' hits (job)"):
        work_off(["general"])
    with timed("List of terms, sorted by hits"):
        assert client.get("/lexicon/de/?sort=-hits").status_code == 200
    edits = {"einzelfall": Term("Einzelfall")}
    with timed("Preview of one term (job)"):
        effects = preview(changes_of("de", edits), "de")
    with timed(f"Refresh that holds {effects['enter']['count']:,} posts (job)"):
        save_changes(None, "de", edits)
        work_off(["general"])


def report_hurtlex(data: Path) -> None:
    from moderation.curation.term_files import plan_import

    plan = plan_import(data / "wordlists" / "hurtlex_DE.tsv", "de")
    taken, held = list(plan.edits.values()), [term for term, _ in plan.held_back.values()]
    harmless = [example.text for example in load_training_file(data, "germeval2021") if not example.offensive]
    for name, terms in (("all", taken + held), (f"without the {len(held)} held back", taken)):
        share = sum(map(bool, map(Matcher(terms, "de").find, harmless))) / len(harmless)
        print(f"HurtLex, {name}: hits {share:.0%} of GermEval 2021's harmless comments")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--posts", type=int, default=1_000_000)
    arguments = parser.parse_args()
    with fresh_site():
        texts = [example.text for example in load_training_file(arguments.data, "germeval2018")]
        fill(texts[:2000], arguments.posts)
        report_hurtlex(arguments.data)
        time_site()


if __name__ == "__main__":
    main()
