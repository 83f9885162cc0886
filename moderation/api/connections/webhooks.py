from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.accounts.paging import page_of
from moderation.api.models import Delivery, Webhook
from moderation.api.webhooks import actions
from moderation.api.webhooks.backlog import DAYS_IN_LOG
from moderation.api.webhooks.forms import WebhookForm


@allow(Role.ADMIN)
def edit(request: Request, pk: int | None = None) -> HttpResponse:
    webhook = None if pk is None else get_object_or_404(Webhook, pk=pk)
    form = WebhookForm(request.POST or None, instance=webhook)
    if form.is_valid():
        actions.save_webhook(request.user, form.instance)
        messages.success(request, _("The webhook is saved."))
        return redirect("connections:webhook", form.instance.pk)
    return render(request, "api/webhook_form.html", {"form": form, "webhook": webhook})


@allow(Role.ADMIN)
@never_cache
def log(request: Request, pk: int) -> HttpResponse:
    webhook = get_object_or_404(Webhook, pk=pk)
    deliveries = webhook.deliveries.select_related("entry__event__post").order_by("-pk")
    if (status := request.GET.get("status")) in Delivery.Status.values:
        deliveries = deliveries.filter(status=status)
    context = {
        "webhook": webhook,
        "page": page_of(request, deliveries),
        "statuses": Delivery.Status.choices,
        "days": DAYS_IN_LOG,
    }
    return render(request, "api/webhook.html", context)


@allow(Role.ADMIN)
@require_POST
def delete(request: Request, pk: int) -> HttpResponse:
    actions.delete_webhook(request.user, get_object_or_404(Webhook, pk=pk))
    messages.success(request, _("The webhook is deleted."))
    return redirect("connections:overview")


@allow(Role.ADMIN)
@require_POST
def test(request: Request, pk: int) -> HttpResponse:
    answer = actions.send_test(get_object_or_404(Webhook, pk=pk))
    if answer.accepted:
        messages.success(request, _("The receiver accepted the test (%(answer)s).") % {"answer": answer.text})
    else:
        messages.error(request, _("The test did not get through: %(answer)s.") % {"answer": answer.text})
    return redirect("connections:webhook", pk)


@allow(Role.ADMIN)
@require_POST
def redeliver(request: Request, pk: int, delivery: int | None = None) -> HttpResponse:
    """One delivery, or else all that have not arrived."""
    webhook = get_object_or_404(Webhook, pk=pk)
    undelivered = webhook.deliveries.filter(status__in=[Delivery.Status.WAITING, Delivery.Status.FAILED])
    chosen = undelivered if delivery is None else webhook.deliveries.filter(pk=delivery)
    count = actions.redeliver(request.user, webhook, chosen)
    message = ngettext("%(count)d event will be sent again.", "%(count)d events will be sent again.", count)
    messages.success(request, message % {"count": count})
    return redirect("connections:webhook", pk)
