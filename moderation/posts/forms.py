from typing import Any, TypeVar

from django import forms
from django.conf import settings
from django.utils.text import slugify
from django.utils.translation import gettext as _

from moderation.posts.models import Category, Policy

Model = TypeVar("Model", Policy, Category)

# The review screen has one digit key for each.
MAX_CATEGORIES = 9


class ShippedWordsForm(forms.ModelForm[Model]):
    """Shows shipped words translated. Unless they are edited, the original stays, for every language."""

    worded: tuple[str, ...]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name in self.worded:
            self.initial[name] = _(getattr(self.instance, name))

    def clean(self) -> None:
        for name in self.worded:
            if (
                name in self.cleaned_data
                and self.cleaned_data[name].replace("\r\n", "\n") == self.initial[name]
            ):
                self.cleaned_data[name] = getattr(self.instance, name)


class PolicyForm(ShippedWordsForm[Policy]):
    worded = ("guidelines",)

    class Meta:
        model = Policy
        fields = [
            "threshold",
            "default_language",
            "claim_minutes",
            "spot_check_share",
            "votes_needed",
            "double_check_share",
            "doubt_threshold",
            "name_moderators",
            "guidelines",
        ]
        widgets = {"default_language": forms.Select(choices=settings.LANGUAGES)}


class CategoryForm(ShippedWordsForm[Category]):
    worded = ("name", "description")

    class Meta:
        model = Category
        fields = ["name", "description", "leads_to", "head_start", "offered"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for field in self.fields.values():
            field.widget.attrs["aria-label"] = field.label

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if not self.instance.key:
            key = slugify(name, allow_unicode=True)
            if not key or Category.objects.filter(key=key).exists():
                raise forms.ValidationError(_("Choose a name in words that no other category has had."))
            self.instance.key = key
        return name


CategoryFormSet = forms.modelformset_factory(
    Category, CategoryForm, extra=1, max_num=MAX_CATEGORIES, validate_max=True
)
