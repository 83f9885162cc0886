from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from moderation.files.limits import MAX_NAME_LENGTH, MAX_UPLOAD_BYTES, MB
from moderation.files.post_columns import POST_COLUMNS
from moderation.files.table import Table
from moderation.posts.models import Import

FIELD_TITLES = {
    "text": _("Text"),
    "id": _("Id"),
    "label": _("Label"),
    "category": _("Category"),
    "target": _("Target"),
    "language": _("Language"),
    "author": _("Author"),
    "time": _("Time"),
    "thread": _("Thread"),
    "parent": _("Parent"),
    "link": _("Link"),
}
DATE_ORDERS = [("", _("As the file shows")), ("True", _("Day first")), ("False", _("Month first"))]


def too_large() -> str:
    return _("The limit is %(size)s MB. Zip or split the file.") % {"size": MAX_UPLOAD_BYTES // MB}


class UploadForm(forms.Form):
    file = forms.FileField(
        label=_("File of posts"),
        help_text=_("CSV, TSV, JSON, JSON Lines, xlsx or plain text. A large one can be zipped."),
    )
    labels = forms.FileField(
        label=_("File of labels (optional)"),
        required=False,
        help_text=_("Only if the labels come apart from the texts, as ids and labels."),
    )


class SourceForm(forms.Form):
    source = forms.CharField(
        label=_("Source"),
        max_length=MAX_NAME_LENGTH,
        help_text=_("Where the posts are from. A post is known by its source and its id."),
    )


class MappingForm(SourceForm):
    """The choices for one upload. Columns are offered by position, as their names can be anything."""

    day_first = forms.TypedChoiceField(
        label=_("Dates like 01/02/2024"),
        choices=DATE_ORDERS,
        coerce=lambda value: value == "True",
        empty_value=None,
        required=False,
    )
    queue_labelled = forms.BooleanField(
        label=_("Send labelled posts to the queue"),
        required=False,
        help_text=_("Otherwise a post that comes with a label is scored, but not reviewed."),
    )

    def __init__(self, data: Any, entry: Import, table: Table, is_export: bool) -> None:
        self.names = list(table.names)
        initial: dict[str, Any] = {name: getattr(entry, name) for name in self.base_fields}
        initial |= {f"column_{field}": self.names.index(name) for field, name in table.found.items()}
        super().__init__(data, initial=initial)
        if is_export:
            self.fields["source"].required = False
            self.fields["source"].help_text = _("Leave it empty, and each post keeps its own source.")
        columns = [("", _("No column")), *((place, name[:40]) for place, name in enumerate(self.names))]
        for field, title in FIELD_TITLES.items():
            self.fields[f"column_{field}"] = forms.TypedChoiceField(
                label=title, choices=columns, coerce=int, empty_value=None, required=False
            )

    @property
    def columns(self) -> list[forms.BoundField]:
        return [self[f"column_{field}"] for field in FIELD_TITLES]

    def apply_to(self, entry: Import) -> None:
        for name in self.base_fields:
            setattr(entry, name, self.cleaned_data[name])
        entry.mapping = {}
        for field in FIELD_TITLES:
            if (place := self.cleaned_data[f"column_{field}"]) is not None:
                entry.mapping[field] = self.names[place]
            elif POST_COLUMNS.find(field, self.names):
                # Other fields stay open, as a JSON file may show their column only far down.
                entry.mapping[field] = None
