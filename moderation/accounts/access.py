"""Who may open which page. A view that does not say is for admins only."""

from collections.abc import Callable
from typing import Any, TypeVar

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin
from django_htmx.http import HttpResponseClientRedirect
from django_htmx.middleware import HtmxDetails

from moderation.accounts.audit import require_role
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Forbidden, Refusal

View = TypeVar("View", bound=Callable[..., Any])


class Request(HttpRequest):
    """A request as views behind `allow` get it."""

    user: User
    htmx: HtmxDetails


def allow(role: Role | None) -> Callable[[View], View]:
    """Open a view to this role and the higher ones."""

    def decorate(view: View) -> View:
        view.__dict__["lowest_role"] = role
        return view

    return decorate


def public(view: View) -> View:
    return allow(None)(view)


def lowest_role(view: Callable[..., Any]) -> Role | None:
    return getattr(view, "lowest_role", Role.ADMIN)


class AccessMiddleware(MiddlewareMixin):
    def process_view(
        self, request: Request, view: Callable[..., Any], *arguments: Any
    ) -> HttpResponse | None:
        role = lowest_role(view)
        if role is None:
            return None
        if not request.user.is_authenticated:
            if request.htmx:
                return HttpResponseClientRedirect(reverse("accounts:login"))
            return redirect_to_login(request.get_full_path())
        try:
            require_role(request.user, role)
        except Forbidden as refusal:
            return refused(request, refusal)
        return None

    def process_exception(self, request: Request, error: Exception) -> HttpResponse | None:
        return refused(request, error) if isinstance(error, Refusal) else None


def refused(request: Request, refusal: Refusal) -> HttpResponse:
    if request.htmx:
        # static/site/site.js shows a plain-text error as a notice.
        return HttpResponse(str(refusal), content_type="text/plain; charset=utf-8", status=refusal.status)
    return render(request, "site/refused.html", {"reason": refusal}, status=refusal.status)
