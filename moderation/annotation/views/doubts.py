from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from moderation.accounts.access import Request, allow
from moderation.accounts.inputs import read_ids
from moderation.accounts.models import Role
from moderation.accounts.paging import page_of
from moderation.annotation.blindness import note_seen
from moderation.annotation.disputes import unsettled
from moderation.annotation.doubts import actions, tasks
from moderation.posts.policy import current_policy


@allow(Role.ADMIN)
def doubt_list(request: Request) -> HttpResponse:
    doubts = actions.current_doubts().annotate(disputed=Exists(unsettled().filter(post=OuterRef("post"))))
    page = page_of(request, doubts.select_related("post__revision", "label"))
    # Naming a copy with "the other label" tells that copy's label too.
    copies = [pk for doubt in page.rows for reason in doubt.reasons for pk in reason.get("posts", ())]
    note_seen(request.user, [doubt.post_id for doubt in page.rows] + copies)
    context = {"policy": current_policy(), "page": page, "run": tasks.last_run(), "job": tasks.latest_job()}
    return render(request, "annotation/doubts.html", context)


@allow(Role.ADMIN)
@require_POST
def find(request: Request) -> HttpResponse:
    tasks.start_doubts(request.user)
    return redirect("annotation:doubts")


@allow(Role.ADMIN)
@require_POST
def act(request: Request) -> HttpResponse:
    post_ids = read_ids(request.POST, "post")
    if not post_ids:
        messages.warning(request, _("Tick some posts first."))
    elif "dismiss" in request.POST:
        count = actions.dismiss_doubts(request.user, post_ids)
        message = ngettext("%(count)s label is kept.", "%(count)s labels are kept.", count)
        messages.success(request, message % {"count": count})
    else:
        count = actions.dispute_doubts(request.user, post_ids)
        message = ngettext("%(count)s post goes to a vote.", "%(count)s posts go to a vote.", count)
        messages.success(request, message % {"count": count})
    return redirect("annotation:doubts")
