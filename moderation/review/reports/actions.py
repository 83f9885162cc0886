from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Refusal
from moderation.files.limits import MAX_NAME_LENGTH
from moderation.posts.policy import current_policy
from moderation.review.models import Report
from moderation.review.reports.priority import needs_person, queue_reported
from moderation.review.targets import changing_one
from moderation.review.texts import storable

MAX_COMMENT_LENGTH = 2000


def reporter_mark(name: str) -> str:
    return salted_hmac("reporter", name, algorithm="sha256").hexdigest()[:32] if name else ""


@action(Role.MODERATOR)
def report_post(
    actor: User | None, post_id: int, category: str = "", comment: str = "", reporter: str = ""
) -> Report:
    """A report never changes the outcome, so no number of them takes a post down.

    One reporter counts once for each text: a repeat returns their first report.
    """
    policy = current_policy()
    if category and category not in policy.categories:
        message = _("The category must be empty or one of: %(keys)s.")
        raise Refusal(message % {"keys": ", ".join(policy.categories)})
    comment = storable(comment, "comment", MAX_COMMENT_LENGTH)
    mark = reporter_mark(storable(reporter, "reporter", MAX_NAME_LENGTH))
    with changing_one(post_id, "report") as post:
        if mark and (first := Report.objects.filter(revision=post.current_id, reporter=mark).first()):
            return first
        report = post.reports.create(
            revision_id=post.current_id, category=category, comment=comment, reporter=mark, created_by=actor
        )
        if needs_person(post):
            queue_reported(post, policy)
    audit(actor, "report_post", f"post {post_id}")
    return report
