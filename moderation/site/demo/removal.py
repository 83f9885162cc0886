"""Takes the sample data out again, with all that anybody did to it."""

from moderation.accounts.audit import action, audit
from moderation.accounts.models import AuditEntry, Role, User
from moderation.annotation.models import Assignment, Sighting
from moderation.annotation.sample import ASSIGNMENT
from moderation.curation.models import Proposal
from moderation.posts.models import Post
from moderation.review.models import Batch, Decision
from moderation.scoring.hits.tasks import count_term_hits
from moderation.scoring.learning.actions import remove_sample_candidates
from moderation.site.demo.accounts import sample_accounts
from moderation.site.demo.posts import SOURCE, sample_posts


@action(Role.ADMIN)
def remove_sample_data(actor: User | None) -> None:
    ids = list(sample_posts().select_for_update(of=["self"]).order_by("pk").values_list("pk", flat=True))
    decisions = Decision.objects.filter(post__in=ids)
    batches = set(decisions.values_list("batch", flat=True))
    decisions.delete()
    Batch.objects.filter(pk__in=batches, decisions=None).delete()
    posts = Post.objects.filter(pk__in=ids)
    posts.update(revision=None, label=None)
    posts.delete()
    Sighting.objects.filter(post__in=ids).delete()
    Assignment.objects.filter(name=ASSIGNMENT, created_by=None, disputes=None).delete()

    accounts = sample_accounts()
    Proposal.objects.filter(created_by__in=accounts).delete()
    AuditEntry.objects.filter(actor__in=accounts).delete()
    accounts.delete()
    remove_sample_candidates(actor)
    count_term_hits.enqueue(actor)
    audit(actor, "remove_sample_data", SOURCE, posts=len(ids))
