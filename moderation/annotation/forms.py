from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from moderation.accounts.models import User
from moderation.accounts.refusals import Refusal
from moderation.annotation.answers import Answer
from moderation.files.limits import MAX_NAME_LENGTH
from moderation.posts.models import Label, Policy

ANSWERS = {"not_offensive": False, "offensive": True, "cannot_tell": None}
CATEGORY = "category:"


class AnswerForm(forms.Form):
    answer = forms.CharField()
    target = forms.ChoiceField(choices=Label.Target.choices, required=False)
    comment = forms.CharField(max_length=500, required=False)


def read_answer(data: QueryDict, policy: Policy) -> Answer:
    form = AnswerForm(data)
    if not form.is_valid():
        raise Refusal(_("The answer was incomplete, or its comment too long. Try again."))
    name, target, comment = (form.cleaned_data[field] for field in form.fields)
    if name in ANSWERS:
        return Answer(ANSWERS[name], "", target if ANSWERS[name] else "", comment)
    if name not in [CATEGORY + category.key for category in policy.offered_categories]:
        raise Refusal(_("The policy has no such category. Reload the page."))
    return Answer(True, name.removeprefix(CATEGORY), target, comment)


def people() -> list[tuple[int, str]]:
    return list(
        User.objects.filter(is_active=True).order_by("role", "username").values_list("pk", "username")
    )


class AnnotatorsForm(forms.Form):
    annotators = forms.TypedMultipleChoiceField(
        choices=people,
        coerce=int,
        label=gettext_lazy("Annotators"),
        required=False,
        widget=forms.CheckboxSelectMultiple,
        help_text=gettext_lazy("Tick nobody to let everybody vote."),
    )

    def clean_annotators(self) -> list[User]:
        return list(User.objects.filter(pk__in=self.cleaned_data["annotators"]))


class VoteFileForm(forms.Form):
    file = forms.FileField(label=gettext_lazy("File"))
    source = forms.CharField(
        label=gettext_lazy("Source of the posts"),
        max_length=MAX_NAME_LENGTH,
        required=False,
        help_text=gettext_lazy(
            "Leave it empty to use the file's name, or else the one source that has its ids."
        ),
    )
