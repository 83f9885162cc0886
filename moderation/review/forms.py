import re

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from moderation.accounts.refusals import Refusal
from moderation.posts.models import Label
from moderation.review.choices import Choice
from moderation.review.models import Decision

SEEN = re.compile(r"([0-9]{1,18}):([0-9]{1,9})")


class ChoiceForm(forms.Form):
    name = forms.CharField()
    target = forms.ChoiceField(choices=Label.Target.choices, required=False)
    reason = forms.ChoiceField(choices=Decision.Reason.choices, required=False)
    note = forms.CharField(max_length=500, required=False)


def read_choice(data: QueryDict) -> Choice:
    form = ChoiceForm(data)
    if not form.is_valid():
        raise Refusal(_("The decision was incomplete. Reload the page and try again."))
    return Choice(**form.cleaned_data)


def read_seen(data: QueryDict) -> dict[int, int]:
    """The posts that a form showed, with their versions. It lists them as `id:version`."""
    seen = {int(pk): int(version) for pk, version in SEEN.findall(data.get("seen", ""))}
    if not seen:
        raise Refusal(_("The decision named no post. Reload the page and try again."))
    return seen
