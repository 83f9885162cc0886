"""Stores a file's votes in batches. Running it again adds nothing."""

from collections import Counter, defaultdict
from datetime import timedelta
from itertools import islice
from pathlib import Path

from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from classifiers.values import Progress
from moderation.annotation.answers import majority
from moderation.annotation.blindness import standing_votes
from moderation.annotation.importing.matching import Matcher
from moderation.annotation.importing.reading import FileVotes, VoteFile
from moderation.annotation.models import Vote, VoteImport
from moderation.files.errors import BadRow, FileError, OnBad, quoted
from moderation.files.labels import Label
from moderation.files.posts import FilePost
from moderation.posts.bulk import insert_rows, reserve_ids
from moderation.posts.imports.batches import id_batches, short_transaction
from moderation.posts.intake import store_posts
from moderation.posts.models import Import, Post
from moderation.posts.policy import current_policy

BATCH_ROWS = 1000
PROBLEMS_LISTED = 100
# New posts wait for the label that their votes give, so that scoring does not queue them as unlabelled.
SCORING_DELAY = timedelta(minutes=30)


def store_votes(entry: VoteImport, path: Path, report: Progress, on_bad: OnBad = lambda row: None) -> None:
    """Leaves the counts on `entry`. Only `on_bad` gets the bad rows with their values."""
    file = VoteFile(path, list(current_policy().categories))
    matcher, rows, good = Matcher(entry), iter(file), 0
    entry.bad, entry.problems = 0, []
    try:
        while batch := list(islice(rows, BATCH_ROWS)):
            bad = [row for row in batch if isinstance(row, BadRow)]
            with short_transaction():
                found = [row for row in batch if isinstance(row, FileVotes)]
                add_posts(entry, matcher.new_posts(found))
                good += add_votes(entry, matcher.revisions(found, bad.append), bad)
                entry.bad += len(bad)
                listed = [str(row._replace(reason=row.reason_to_store)) for row in sorted(bad)]
                entry.problems = (entry.problems + listed)[:PROBLEMS_LISTED]
                entry.save()
                report(int(file.table.done * 100), 100, _("Reading the votes"))
            for row in sorted(bad):
                on_bad(row)
    finally:
        # A batch that failed was rolled back; those before it stay, and can be undone.
        entry.refresh_from_db()
        label_by_majority(entry)
        entry.added = entry.votes.count()
        entry.known = max(good - entry.added, 0)
        entry.save()
    if not good:
        raise FileError(" ".join([_("None of the file's votes could be imported."), *entry.problems[:1]]))


def add_posts(entry: VoteImport, records: list[FilePost]) -> None:
    """Posts and labels get an import of their own, which can be assigned and undone like any other."""
    if not records:
        return
    if entry.posts is None:
        entry.posts = Import.objects.create(
            file_name=entry.file_name, source=entry.source, status=Import.Status.DONE
        )
        entry.save()
    stored = store_posts(entry.source, records, entry.posts)
    counts = Counter(each.change for each in stored)
    Import.objects.filter(pk=entry.posts.pk).update(
        **{name: F(name) + count for name, count in counts.items()}
    )
    unlabelled = Post.objects.filter(
        pk__in=[each.post_id for each in stored if each.change == "added"], label=None
    )
    unlabelled.update(scoring_due_at=timezone.now() + SCORING_DELAY)


def add_votes(entry: VoteImport, rows: list[tuple[FileVotes, int]], bad: list[BadRow]) -> int:
    """Returns how many of the votes are stored, now or from before."""
    stored = Vote.objects.filter(revision__in={revision for _row, revision in rows}, user=None)
    known = {
        (revision, name): label
        for revision, name, label in stored.values_list("revision", "name", "offensive")
    }
    new, good = [], 0
    for row, revision in rows:
        for name, answer in row.answers:
            if (revision, name) not in known:
                known[revision, name] = answer.offensive
                new.append((revision, name, answer.offensive, answer.category, answer.target))
            if known[revision, name] == answer.offensive:
                good += 1
            else:
                bad.append(
                    BadRow(
                        row.row,
                        _("%(name)s has already voted otherwise on this post.") % {"name": quoted(name)},
                    )
                )
    template = Vote(pool=Vote.Pool.IMPORTED, imported_with=entry)
    values = [(pk, *vote) for pk, vote in zip(reserve_ids(Vote, len(new)), new, strict=True)]
    insert_rows(template, ["id", "revision", "name", "offensive", "category", "target"], values)
    return good


def label_by_majority(entry: VoteImport) -> None:
    """Posts without a label get the one that most of their votes give. A tie gives none."""
    unlabelled = Post.objects.filter(label=None, revision__in=entry.votes.values("revision"))
    for ids in id_batches(unlabelled):
        with short_transaction():
            posts = list(unlabelled.filter(pk__in=ids).select_related("revision"))
            votes = defaultdict(list)
            for vote in standing_votes().filter(revision__in=[post.revision_id for post in posts], user=None):
                votes[vote.revision_id].append(vote)
            labels = ((post, majority_label(votes[post.current_id])) for post in posts)
            add_posts(
                entry, [FilePost(0, p.external_id, p.current.text, label) for p, label in labels if label]
            )
    if entry.posts:
        entry.posts.posts.filter(scoring_due_at__gt=timezone.now(), scoring_attempts=0).update(
            scoring_due_at=timezone.now()
        )


def majority_label(votes: list[Vote]) -> Label | None:
    counts = Counter(vote.offensive for vote in votes)
    if counts[True] == counts[False]:
        return None
    if counts[True] < counts[False]:
        return Label(False)
    return Label(True, majority(v.category for v in votes) or None, majority(v.target for v in votes) or None)
