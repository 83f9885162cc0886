from itertools import chain

from django import forms
from django.http import HttpResponseBase, StreamingHttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext_lazy as _

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.accounts.refusals import Refusal
from moderation.insights.export.records import FORMATS, export_labels
from moderation.posts.models import Import, Post

SOURCES_SUGGESTED = 200


class ExportForm(forms.Form):
    format = forms.ChoiceField(
        label=_("Format"),
        choices=[("jsonl", _("JSON Lines, for programs")), ("csv", _("CSV, safe to open in a spreadsheet"))],
        initial="jsonl",
        widget=forms.RadioSelect,
    )
    source = forms.CharField(
        label=_("Source"),
        required=False,
        widget=forms.TextInput({"list": "sources"}),
        help_text=_("Leave it empty to export all posts."),
    )
    authors = forms.BooleanField(
        label=_("Include the authors"),
        required=False,
        help_text=_("Also includes extra fields about them, such as a user name or an email address."),
    )


@allow(Role.ADMIN)
def export(request: Request) -> HttpResponseBase:
    form = ExportForm(request.POST or None)
    if form.is_valid():
        try:
            chunks = export_labels(request.user, **form.cleaned_data)
            # Whatever is refused is refused before the first chunk.
            first = next(chunks, b"")
        except Refusal as refusal:
            form.add_error(None, str(refusal))
        else:
            format = form.cleaned_data["format"]
            name = f"flagdesk-labels-{timezone.localdate()}.{format}"
            headers = {"Content-Disposition": content_disposition_header(True, name)}
            return StreamingHttpResponse(chain([first], chunks), FORMATS[format], headers=headers)
    imported = Import.objects.filter(status=Import.Status.DONE).exclude(source="").order_by("source")
    sources = imported.values_list("source", flat=True).distinct()[:SOURCES_SUGGESTED]
    context = {"form": form, "sources": sources, "has_posts": Post.objects.exists()}
    return render(request, "export/form.html", context)
