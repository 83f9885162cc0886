from urllib.parse import urlencode

from django import forms
from django.utils.translation import gettext_lazy as _

from moderation.posts.models import Policy
from moderation.review.filters import PostFilter


class ScopeForm(forms.Form):
    """Four of the list's filters, so that a chart's link can hand them on."""

    since = PostFilter.base_fields["since"]
    until = PostFilter.base_fields["until"]
    language = PostFilter.base_fields["language"]
    source = PostFilter.base_fields["source"]

    def __init__(self, data: dict[str, str]) -> None:
        super().__init__(data)
        for field in self.fields.values():
            field.required = False
        self.fields["source"].widget.attrs["list"] = "sources"

    def clean(self) -> None:
        since, until = self.cleaned_data.get("since"), self.cleaned_data.get("until")
        if since and until and since > until:
            raise forms.ValidationError(_("The period must not end before it starts."))

    @property
    def query(self) -> str:
        return urlencode({name: value for name, value in self.cleaned_data.items() if value})


class ThresholdForm(forms.ModelForm[Policy]):
    class Meta:
        model = Policy
        fields = ["threshold"]
