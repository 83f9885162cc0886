"""The list of disputes, and the page on which one is adjudicated."""

from typing import Any

from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from moderation.accounts.access import Request, allow
from moderation.accounts.inputs import read_ids
from moderation.accounts.models import Role
from moderation.accounts.paging import page_of
from moderation.accounts.refusals import Conflict
from moderation.annotation import adjudication
from moderation.annotation.blindness import note_seen
from moderation.annotation.context import context_of
from moderation.annotation.disputes import unsettled
from moderation.annotation.forms import read_answer
from moderation.annotation.models import Dispute
from moderation.posts.models import HoldReason, Label
from moderation.posts.policy import current_policy

TABS = {
    "split": gettext_lazy("To adjudicate"),
    "stalled": gettext_lazy("Stalled"),
    "open": gettext_lazy("Waiting for votes"),
    "ended": gettext_lazy("Ended"),
}


def listed(tab: str) -> QuerySet[Dispute]:
    if tab == "split":
        return adjudication.split_disputes()
    if tab == "stalled":
        return adjudication.stalled_disputes()
    if tab == "open":
        return Dispute.objects.filter(status=Dispute.Status.OPEN, stalled=False).order_by("reason", "pk")
    return Dispute.objects.filter(closed_at__isnull=False).order_by("-closed_at", "-pk")


@allow(Role.MODERATOR)
def dispute_list(request: Request) -> HttpResponse:
    assignment = read_ids(request.GET, "assignment")
    lists = {
        name: listed(name).filter(assignment__in=assignment) if assignment else listed(name) for name in TABS
    }
    counts = {name: disputes.count() for name, disputes in lists.items() if name != "ended"}
    tab = request.GET.get("show", "")
    if tab not in TABS:
        tab = next((name for name, count in counts.items() if count), "split")
    page = page_of(request, lists[tab].select_related("revision", "settled_label", "replaced_label"))
    if tab in ("split", "ended"):
        # The other two lists give nothing away, so looking at them costs no vote.
        note_seen(request.user, [dispute.post_id for dispute in page.rows])
    tabs = [(name, title, counts.get(name)) for name, title in TABS.items()]
    context = {"policy": current_policy(), "page": page, "tab": tab, "tabs": tabs, "assignment": assignment}
    return render(request, "annotation/disputes.html", context)


@allow(Role.MODERATOR)
def dispute_page(request: Request, pk: int) -> HttpResponse:
    disputes = Dispute.objects.select_related(
        "post", "revision", "label__created_by", "settled_label__created_by"
    )
    dispute = get_object_or_404(disputes, pk=pk)
    note_seen(request.user, [dispute.post_id])
    votes = list(dispute.revision.votes.select_related("user").order_by("pk"))
    context: dict[str, Any] = {
        "policy": current_policy(),
        "dispute": dispute,
        "post": dispute.post,
        "votes": [vote for vote in votes if vote.dispute_id == pk and not vote.retracted_at],
        "other_votes": [vote for vote in votes if vote.dispute_id != pk or vote.retracted_at],
        "may_end": adjudication.for_adjudicator(unsettled().filter(pk=pk), request.user).exists(),
        "targets": Label.Target.choices,
        **context_of(dispute.post),
    }
    return render(request, "annotation/dispute.html", context)


@allow(Role.MODERATOR)
@require_POST
def adjudicate(request: Request, pk: int, version: int) -> HttpResponse:
    policy = current_policy()
    try:
        dispute = adjudication.adjudicate(
            request.user, pk, version, read_answer(request.POST, policy), policy
        )
    except Conflict as conflict:
        messages.warning(request, str(conflict))
        return redirect("annotation:dispute", pk)
    if dispute.post.hold_reason == HoldReason.SETTLED:
        messages.success(
            request, _("The label is settled. The post's outcome now waits in the review queue.")
        )
    else:
        messages.success(request, _("The label is settled."))
    following = adjudication.for_adjudicator(adjudication.split_disputes(), request.user).first()
    return redirect("annotation:dispute", following.pk if following else pk)


@allow(Role.MODERATOR)
@require_POST
def withdraw(request: Request, pk: int) -> HttpResponse:
    adjudication.withdraw_dispute(request.user, pk, current_policy())
    messages.success(request, _("The dispute is withdrawn. The post keeps its label."))
    return redirect("annotation:disputes")
