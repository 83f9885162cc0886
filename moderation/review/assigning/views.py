from django.db.models import QuerySet
from django.http import HttpResponse
from django.shortcuts import redirect, render

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.accounts.refusals import Refusal
from moderation.annotation import assignments
from moderation.annotation.models import Assignment
from moderation.posts.models import Post
from moderation.posts.policy import current_policy
from moderation.review.assigning.forms import AssignmentFilter, AssignmentForm


@allow(Role.ADMIN)
def new_assignment(request: Request) -> HttpResponse:
    """Other pages link here with the list's filters in the query string."""
    policy, posted = current_policy(), request.method == "POST"
    filters = AssignmentFilter(request.POST if posted else request.GET, policy)
    form = AssignmentForm(request.POST if posted else None, initial={"votes_needed": policy.votes_needed})
    if request.htmx:
        form.is_valid()
        matching = assignments.assignable(chosen_posts(form, filters)).values("pk")
        context = {"count": matching[: assignments.MAX_POSTS + 1].count(), "limit": assignments.MAX_POSTS}
        return render(request, "annotation/matching.html", context)
    if form.is_valid() and filters.is_valid():
        values = form.cleaned_data
        assignment = Assignment(
            name=values["name"], votes_needed=values["votes_needed"], is_random=bool(values["sample_size"])
        )
        try:
            post_ids = assignments.choose_posts(chosen_posts(form, filters), values["sample_size"])
            assignments.assign(request.user, assignment, values["annotators"], post_ids)
            return redirect("annotation:assignment", assignment.pk)
        except Refusal as refusal:
            form.add_error(None, str(refusal))
    return render(request, "annotation/new_assignment.html", {"form": form, "filters": filters})


def chosen_posts(form: AssignmentForm, filters: AssignmentFilter) -> QuerySet[Post]:
    posts, values = filters.posts(), getattr(form, "cleaned_data", {})
    if labelled := values.get("labelled"):
        posts = posts.filter(label__isnull=labelled == "no")
    return posts
