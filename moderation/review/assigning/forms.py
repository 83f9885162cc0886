from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from moderation.annotation.assignments import MAX_POSTS
from moderation.annotation.forms import AnnotatorsForm
from moderation.posts.models import Import, Policy
from moderation.review.filters import ANY, PostFilter


class AssignmentFilter(PostFilter):
    """The list's filters, with the imports on offer."""

    def __init__(self, data: QueryDict, policy: Policy) -> None:
        super().__init__(data, policy)
        imports = Import.objects.filter(added__gt=0).exclude(status=Import.Status.UNDONE).order_by("-pk")
        self.fields["import"].widget = forms.Select(
            choices=[*ANY, *((each.pk, str(each)) for each in imports)]
        )


class AssignmentForm(AnnotatorsForm):
    name = forms.CharField(label=_("Name"), max_length=100)
    labelled = forms.ChoiceField(
        label=_("Label"),
        required=False,
        choices=[*ANY, ("no", _("Unlabelled only")), ("yes", _("Labelled only"))],
    )
    sample_size = forms.IntegerField(
        label=_("Random sample of"),
        required=False,
        min_value=1,
        max_value=MAX_POSTS,
        help_text=_("Leave it empty to send all that match."),
    )
    votes_needed = forms.IntegerField(label=_("Votes for each post"), min_value=1, max_value=9)
