from django.contrib import messages
from django.db.models import Count
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role, User
from moderation.accounts.paging import page_of
from moderation.annotation import assignments
from moderation.annotation.blindness import standing_votes
from moderation.annotation.forms import AnnotatorsForm
from moderation.annotation.models import Assignment
from moderation.posts.policy import current_policy


@allow(Role.ADMIN)
def assignment_list(request: Request) -> HttpResponse:
    page = page_of(request, Assignment.objects.prefetch_related("annotators").order_by("-pk"))
    return render(
        request, "annotation/assignments.html", {"page": page, "rows": assignments.progress_of(page.rows)}
    )


@allow(Role.ADMIN)
def assignment_page(request: Request, pk: int) -> HttpResponse:
    assignment = get_object_or_404(Assignment.objects.select_related("job"), pk=pk)
    chosen = list(assignment.annotators.values_list("pk", flat=True))
    form = AnnotatorsForm(request.POST if request.method == "POST" else None, initial={"annotators": chosen})
    if form.is_valid():
        assignments.change_annotators(request.user, assignment, form.cleaned_data["annotators"])
        messages.success(request, _("The annotators are saved."))
        return redirect("annotation:assignment", pk)
    votes = dict(
        standing_votes().filter(dispute__assignment=assignment).values_list("user").annotate(Count("pk"))
    )
    people = User.objects.filter(pk__in=[*votes, *chosen]).order_by("username")
    named = current_policy().name_moderators
    context = {
        "assignment": assignment,
        "progress": assignments.progress_of([assignment])[0][1],
        "people": [
            (each, votes.get(each.pk, 0) if named or not each.is_moderator else None) for each in people
        ],
        "form": form,
    }
    return render(request, "annotation/assignment.html", context)


@allow(Role.ADMIN)
@require_POST
def stop(request: Request, pk: int) -> HttpResponse:
    assignments.stop_assignment(request.user, get_object_or_404(Assignment, pk=pk))
    messages.success(request, _("The assignment is stopped. Its votes and settled labels stay."))
    return redirect("annotation:assignment", pk)
