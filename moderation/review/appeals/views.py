from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.accounts.paging import page_of
from moderation.annotation.blindness import note_seen
from moderation.posts.models import Post
from moderation.posts.policy import current_policy
from moderation.review.appeals.actions import file_appeal
from moderation.review.appeals.judges import barred_posts
from moderation.review.models import Appeal


@allow(Role.MODERATOR)
def appeal_list(request: Request) -> HttpResponse:
    """Open appeals with the longest wait first, or the closed ones with the latest first."""
    closed = "closed" in request.GET
    appeals = Appeal.objects.select_related(
        "post", "removal__revision", "removal__moderator", "result__moderator"
    )
    if closed:
        appeals = appeals.exclude(status=Appeal.Status.OPEN).order_by("-pk")
    else:
        appeals = appeals.filter(status=Appeal.Status.OPEN).order_by("pk")
    page = page_of(request, appeals)
    note_seen(request.user, [appeal.post_id for appeal in page.rows])
    context = {
        "policy": current_policy(),
        "page": page,
        "closed": closed,
        "barred": barred_posts(request.user),
    }
    return render(request, "review/appeals/list.html", context)


@allow(Role.MODERATOR)
@require_POST
def file(request: Request, pk: int) -> HttpResponse:
    """For an appeal that reached the moderators by mail or some other way."""
    file_appeal(
        request.user, get_object_or_404(Post, pk=pk).pk, request.POST.get("text", "").replace("\r\n", "\n")
    )
    messages.success(request, _("The appeal is filed."))
    return redirect("review:post", pk)
