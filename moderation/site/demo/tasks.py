from moderation.accounts.models import User
from moderation.jobs.models import Job
from moderation.jobs.registry import task
from moderation.posts.models import Outcome
from moderation.site.demo.accounts import MODERATORS
from moderation.site.demo.posts import sample_posts


def history_is_due() -> bool:
    """A stand-in's scores will do. When the full model scores again, the decisions stand."""
    posts = sample_posts()
    if not posts.exists() or User.objects.filter(username__in=MODERATORS).exists():
        return False
    return Outcome.PENDING not in posts.filter(erased_at=None).values_list("outcome", flat=True)


@task(when=history_is_due)
def add_demo_history(job: Job) -> None:
    from moderation.site.demo.history import add_sample_history

    if history_is_due():
        add_sample_history(None)
