"""Importing and exporting terms."""

from django.http import HttpResponse

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.curation.models import Kind
from moderation.curation.term_files import export_terms, plan_import
from moderation.curation.values import to_json
from moderation.files.errors import FileError
from moderation.insights.lexicon.drafts import to_preview
from moderation.insights.lexicon.forms import ImportForm
from moderation.insights.lexicon.pages import show_page
from moderation.posts.imports import uploads
from moderation.posts.models import Import

PROBLEMS_SHOWN = 100


@allow(Role.ADMIN)
def upload(request: Request, language: str) -> HttpResponse:
    form = ImportForm(request.POST or None, request.FILES or None)
    if form.is_valid():
        file = form.cleaned_data["file"]
        path = Import.folder() / uploads.keep(file)
        try:
            plan = plan_import(path, language, form.cleaned_data["score"])
        except FileError as error:
            form.add_error("file", str(error))
        else:
            return to_preview(
                request,
                language,
                plan.edits,
                Kind.IMPORT,
                note=file.name[:200],
                held_back=[(to_json(term), reason) for term, reason in plan.held_back.values()],
                problems={
                    "count": len(plan.problems),
                    "first": list(map(str, plan.problems[:PROBLEMS_SHOWN])),
                },
            )
        finally:
            path.unlink(missing_ok=True)
    return show_page(request, "import", language, form=form)


@allow(Role.ADMIN)
def export(request: Request, language: str) -> HttpResponse:
    disposition = {"Content-Disposition": f'attachment; filename="terms-{language}.csv"'}
    return HttpResponse(export_terms(language), content_type="text/csv; charset=utf-8", headers=disposition)
