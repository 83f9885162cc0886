"""The words that the page and the CSV file give each figure."""

from django.utils.translation import gettext_lazy as _

from moderation.insights.transparency.figures import Figure
from moderation.posts.models import Policy
from moderation.review.models import Decision

SECTIONS = {
    "reports": _("Posts and reports"),
    "reports_by_category": _("Reports by the category named"),
    "removals": _("Removals"),
    "removals_by_category": _("Removals by category"),
    "removals_by_origin": _("Removals by origin"),
    "appeals": _("Appeals"),
    "times": _("Median times"),
    "errors": _("Measured error rates"),
}
FIGURES = {
    "posts": _("Posts received"),
    "reports": _("Reports received"),
    "reported_posts": _("Posts reported"),
    "removals": _("Posts removed"),
    "automated": _("Removed automatically"),
    "automated_share": _("Share automated"),
    "reversed_without_appeal": _("Reversed without an appeal"),
    "filed": _("Appeals filed"),
    "upheld": _("Removal upheld"),
    "reversed": _("Removal reversed"),
    "reversed_share": _("Share reversed"),
    "same_moderator": _("Decided by the same moderator"),
    "lapsed": _("Lapsed through erasure"),
    "open": _("Open at the period's end"),
    "flag_to_decision": _("From flag to decision"),
    "report_to_decision": _("From report to decision"),
    "appeal_to_result": _("From appeal to result"),
    "wrongly_flagged": _("Flagged, but not offensive"),
    "missed": _("Not flagged, but offensive"),
    "recall": _("Offensive posts that were flagged"),
    "wrongly_automated": _("Automatic removals that were wrong"),
}


def title_of(figure: Figure, policy: Policy) -> str:
    if figure.section.endswith("_by_category"):
        category = policy.categories.get(figure.name)
        return category.title if category else figure.name or str(_("No category"))
    if figure.section == "removals_by_origin":
        return str(Decision.Origin(figure.name).label)
    return str(FIGURES[figure.name])
