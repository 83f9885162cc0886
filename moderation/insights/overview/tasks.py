from typing import Any

from django.http import QueryDict

from moderation.jobs.models import Job
from moderation.jobs.registry import task


@task()
def count_insights(job: Job, query: str, name_moderators: bool) -> dict[str, Any]:
    """`name_moderators` keeps a result from outlasting that part of the policy."""
    from moderation.insights.overview.figures.everything import figures_of
    from moderation.posts.policy import current_policy
    from moderation.review.filters import PostFilter

    policy = current_policy()
    policy.name_moderators = name_moderators
    return figures_of(PostFilter(QueryDict(query), policy).posts(), policy, job.report)
