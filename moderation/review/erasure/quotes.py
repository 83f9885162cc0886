"""Jobs and imports refer to posts by id, but an error's message can quote what caused it."""

from collections.abc import Sequence
from typing import Any

from moderation.jobs.models import Job
from moderation.posts.models import Import, ImportProblem, Post

# Shorter words also occur by chance, and messages cut longer ones off.
SHORTEST, LONGEST = 8, 30
ERASED = "[erased]"


def blank_quotes(posts: Sequence[Post], texts: Sequence[str]) -> None:
    starts = {text[:LONGEST] for text in texts if len(text) >= SHORTEST}
    jobs = Job.objects.filter(finished_at__isnull=False).values_list("pk", "message", "result")
    for pk, *stored in list(jobs):
        if (blanked := without(stored, starts)) != stored:
            Job.objects.filter(pk=pk).update(message=blanked[0], result=blanked[1])
    for pk, error in list(Import.objects.exclude(error="").values_list("pk", "error")):
        if without(error, starts) != error:
            Import.objects.filter(pk=pk).update(error=ERASED)
    problems = ImportProblem.objects.filter(part_of__in={post.imported_with_id for post in posts} - {None})
    quoting = [pk for pk, reason in problems.values_list("pk", "reason") if without(reason, starts) != reason]
    ImportProblem.objects.filter(pk__in=quoting).update(reason=ERASED)


def without(value: Any, starts: set[str]) -> Any:
    """The JSON value with each string replaced that holds one of `starts`."""
    if isinstance(value, list):
        return [without(item, starts) for item in value]
    if isinstance(value, dict):
        return {key: without(item, starts) for key, item in value.items()}
    quotes = isinstance(value, str) and len(value) >= SHORTEST and any(start in value for start in starts)
    return ERASED if quotes else value
