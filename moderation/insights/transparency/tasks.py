from datetime import date

from moderation.insights.transparency.figures import Figure, figures_for
from moderation.jobs.models import Job
from moderation.jobs.registry import task


@task()
def count_transparency_report(job: Job, since: str, until: str) -> list[Figure]:
    return figures_for(date.fromisoformat(since), date.fromisoformat(until))
