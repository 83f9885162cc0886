from django import forms
from django.utils.translation import gettext_lazy as _

from moderation.scoring.models import Schedule


class TrainingForm(forms.Form):
    language = forms.RegexField(r"^[a-z]{2,3}\Z", widget=forms.HiddenInput)
    recipe = forms.ChoiceField(
        label=_("Kind of model"),
        required=False,
        choices=[
            ("", _("The best available")),
            ("default", _("Full (minutes)")),
            ("fast", _("Fast (seconds)")),
        ],
    )


class ScheduleForm(forms.ModelForm[Schedule]):
    class Meta:
        model = Schedule
        fields = ["days", "promote"]
