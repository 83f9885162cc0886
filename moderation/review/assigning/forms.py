from django import forms
from django.utils.translation import gettext_lazy as _

from moderation.annotation.assignments import MAX_POSTS
from moderation.annotation.forms import AnnotatorsForm
from moderation.posts.models import Import


class AssignmentForm(AnnotatorsForm):
    name = forms.CharField(label=_("Name"), max_length=100)
    imported_with = forms.ModelChoiceField(
        Import.objects.filter(added__gt=0).exclude(status=Import.Status.UNDONE).order_by("-pk"),
        label=_("Import"),
        required=False,
        empty_label=_("Any"),
    )
    labelled = forms.ChoiceField(
        label=_("Label"),
        required=False,
        choices=[("", _("Any")), ("no", _("Unlabelled only")), ("yes", _("Labelled only"))],
    )
    sample_size = forms.IntegerField(
        label=_("Random sample of"),
        required=False,
        min_value=1,
        max_value=MAX_POSTS,
        help_text=_("Leave it empty to send all that match."),
    )
    votes_needed = forms.IntegerField(label=_("Votes for each post"), min_value=1, max_value=9)
