from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from moderation.files.limits import MAX_NAME_LENGTH
from moderation.review.erasure.retention import MAX_DAYS


def name_field(label: Any, **options: Any) -> forms.CharField:
    # The browser must not remember an erased name either.
    widget = forms.TextInput({"autocomplete": "off"})
    return forms.CharField(label=label, max_length=MAX_NAME_LENGTH, required=False, widget=widget, **options)


class SearchForm(forms.Form):
    author = name_field(_("Author"))
    post = name_field(_("or the post's id"))
    source = name_field(_("Source (optional)"))

    def clean(self) -> None:
        if not self.errors and bool(self.cleaned_data["author"]) == bool(self.cleaned_data["post"]):
            raise forms.ValidationError(_("Give either an author or a post's id."))


class RetentionForm(forms.Form):
    days = forms.IntegerField(label=_("Days to keep posts"), min_value=1, max_value=MAX_DAYS)
