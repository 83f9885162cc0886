from django.contrib import messages
from django.db.models import Exists, F, OuterRef, Subquery
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from moderation.accounts.access import Request, allow
from moderation.accounts.keys import KeyForm, create_api_key, revoke_api_key
from moderation.accounts.models import ApiKey, Role
from moderation.api.formats import root_url
from moderation.api.models import Delivery, Webhook


@allow(Role.ADMIN)
def overview(request: Request) -> HttpResponse:
    own = Delivery.objects.filter(webhook=OuterRef("pk"))
    oldest_waiting = own.filter(status=Delivery.Status.WAITING).order_by("pk")
    webhooks = Webhook.objects.annotate(
        has_failed=Exists(own.filter(status=Delivery.Status.FAILED)),
        retries=Subquery(oldest_waiting.values("attempts")[:1]),
    )
    context = {
        "keys": ApiKey.objects.order_by(F("revoked_at").desc(nulls_first=True), "-pk"),
        "webhooks": webhooks.order_by("pk"),
        "root": root_url(request),
    }
    return render(request, "api/overview.html", context)


@allow(Role.ADMIN)
@never_cache
def new_key(request: Request) -> HttpResponse:
    form = KeyForm(request.POST or None)
    if form.is_valid():
        token = create_api_key(request.user, form.instance)
        return render(
            request, "api/key.html", {"key": form.instance, "token": token, "root": root_url(request)}
        )
    return render(request, "api/new_key.html", {"form": form})


@allow(Role.ADMIN)
@require_POST
def revoke(request: Request, pk: int) -> HttpResponse:
    key = get_object_or_404(ApiKey, pk=pk)
    revoke_api_key(request.user, key)
    messages.success(request, _("The key “%(name)s” is revoked.") % {"name": key})
    return redirect("connections:overview")
