from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.accounts.paging import page_of
from moderation.annotation.forms import VoteFileForm
from moderation.annotation.importing.actions import start_vote_import, undo_vote_import
from moderation.annotation.models import VoteImport
from moderation.posts.imports import uploads


@allow(Role.ADMIN)
def vote_imports(request: Request) -> HttpResponse:
    form = VoteFileForm(request.POST, request.FILES) if request.method == "POST" else VoteFileForm()
    if form.is_valid():
        file = form.cleaned_data["file"]
        start_vote_import(request.user, file.name, form.cleaned_data["source"], uploads.keep(file))
        return redirect("annotation:vote_imports")
    page = page_of(request, VoteImport.objects.select_related("job", "posts").order_by("-pk"))
    return render(request, "annotation/vote_imports.html", {"form": form, "page": page})


@allow(Role.ADMIN)
@require_POST
def undo(request: Request, pk: int) -> HttpResponse:
    undo_vote_import(request.user, get_object_or_404(VoteImport, pk=pk))
    messages.success(request, _("The votes are deleted."))
    return redirect("annotation:vote_imports")
