from collections.abc import Callable

from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST
from django_htmx.http import HttpResponseClientRedirect

from moderation.accounts.access import Request, allow
from moderation.accounts.inputs import valid
from moderation.accounts.models import Role, User
from moderation.accounts.paging import page_of
from moderation.files.errors import FileError
from moderation.files.limits import MAX_UPLOAD_BYTES
from moderation.posts.imports import actions, previews
from moderation.posts.imports.forms import MappingForm, SourceForm, UploadForm, too_large
from moderation.posts.imports.running import PROBLEMS_LISTED
from moderation.posts.imports.uploads import open_upload
from moderation.posts.models import Import
from moderation.posts.policy import current_policy

Status = Import.Status


@allow(Role.ADMIN)
def import_list(request: Request) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        try:
            draft = actions.upload_file(request.user, **form.cleaned_data)
        except FileError as error:
            form.add_error("file", str(error))
        else:
            url = reverse("imports:page", args=[draft.pk])
            return HttpResponseClientRedirect(url) if request.htmx else redirect(url)
    page = page_of(request, Import.objects.select_related("created_by", "job").order_by("-pk"))
    context = {"form": form, "page": page, "limit": MAX_UPLOAD_BYTES, "too_large": too_large()}
    return render(request, "imports/list.html", context)


@allow(Role.ADMIN)
def import_page(request: Request, pk: int) -> HttpResponse:
    entry = get_object_or_404(Import.objects.select_related("job"), pk=pk)
    problems = page_of(request, entry.problems.order_by("pk"))
    context: dict[str, object] = {"entry": entry, "page": problems, "problems_listed": PROBLEMS_LISTED}
    try:
        if entry.upload and entry.status in (Status.DRAFT, Status.FAILED) and not entry.stored:
            return _choose_columns(request, entry, context)
        if entry.upload and entry.status == Status.CONFIRM:
            form = SourceForm(initial={"source": f"{entry.source[:180]}-{entry.pk}".lstrip("-")})
            context |= {"form": form, "samples": previews.edit_samples(entry)}
            return render(request, "imports/confirm.html", context)
    except FileError as error:
        entry.error = str(error)
    return render(request, "imports/page.html", context)


def _choose_columns(request: Request, entry: Import, context: dict[str, object]) -> HttpResponse:
    file = open_upload(entry)
    form = MappingForm(request.POST or None, entry, file.table, file.is_export)
    if is_valid := form.is_valid():
        form.apply_to(entry)
    try:
        context["posts"] = previews.first_posts(entry)
    except FileError as error:
        context["problem"] = error
    else:
        if is_valid and "start" in request.POST:
            actions.start_import(request.user, entry)
            return redirect("imports:page", entry.pk)
    context |= {"form": form, "rows": file.table.preview(previews.ROWS_SHOWN), "policy": current_policy()}
    return render(request, "imports/columns.html", context)


@allow(Role.ADMIN)
@require_POST
def go_on(request: Request, pk: int) -> HttpResponse:
    """Resume an import, with its edits confirmed or under another source if it was waiting for that."""
    entry = get_object_or_404(Import, pk=pk)
    if "source" in request.POST:
        entry.source = valid(SourceForm(request.POST))["source"]
    elif "edits" in request.POST and entry.status == Status.CONFIRM:
        entry.edits_confirmed = True
    actions.start_import(request.user, entry)
    return redirect("imports:page", pk)


@allow(Role.ADMIN)
@require_POST
def act(request: Request, pk: int, action: Callable[[User, Import], None]) -> HttpResponse:
    action(request.user, get_object_or_404(Import, pk=pk))
    return redirect("imports:list") if action is actions.discard_upload else redirect("imports:page", pk)
