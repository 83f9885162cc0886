from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from moderation.accounts.access import Request, allow, public
from moderation.accounts.models import Role


@allow(Role.ANNOTATOR)
def home(request: Request) -> HttpResponse:
    return redirect("review:queue" if request.user.is_moderator else "annotation:vote")


@public
def health(request: HttpRequest) -> HttpResponse:
    return HttpResponse("ok\n", content_type="text/plain")
