import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django import forms
from django.db.models import Expression, F, FloatField, QuerySet
from django.db.models.functions import Cast, NullIf
from django.utils.translation import gettext_lazy as _

from lexicon.normalise import fold
from lexicon.phrases import term_key
from moderation.accounts.refusals import Refusal
from moderation.curation.current import terms_by_key
from moderation.curation.models import Mode, Proposal, Term
from moderation.curation.term_files import UNSCORED
from moderation.curation.values import STRONG, clean_exceptions, clean_text
from moderation.curation.vector_files import vector_files

ORDERS: dict[str, F | Expression] = {
    "term": F("key"),
    "score": F("score"),
    "hits": F("posts"),
    "upheld": Cast("upheld", FloatField()) / Cast(NullIf("judged", 0), FloatField()),
    "suggested": F("suggested_score"),
}


@contextmanager
def as_field_error() -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise forms.ValidationError(str(refusal)) from refusal


def score_field(**options: Any) -> forms.FloatField:
    options.setdefault("label", _("Score"))
    return forms.FloatField(min_value=0, max_value=1, **options)


class SearchForm(forms.Form):
    q = forms.CharField(label=_("Search"), required=False, max_length=200, widget=forms.SearchInput)
    sort = forms.ChoiceField(
        choices=[(sign + name, name) for name in ORDERS for sign in ("", "-")],
        required=False,
        widget=forms.HiddenInput,
    )

    def terms(self, language: str) -> QuerySet[Term]:
        rows = Term.objects.filter(language=language)
        if not self.is_valid():
            return rows.none()
        sort = self.cleaned_data["sort"] or "term"
        column = ORDERS[sort.lstrip("-")]
        order = column.desc(nulls_last=True) if sort[0] == "-" else column.asc(nulls_last=True)
        wanted = term_key(self.cleaned_data["q"]) or fold(self.cleaned_data["q"])
        return rows.filter(key__contains=wanted).order_by(order, "key")


class RowForm(forms.Form):
    """One row of the table. It carries the values that it was shown with, so only real edits count."""

    score = score_field(show_hidden_initial=True)
    mode = forms.ChoiceField(choices=Mode, show_hidden_initial=True)
    always_flag = forms.BooleanField(required=False, show_hidden_initial=True)


class TermForm(forms.Form):
    text = forms.CharField(label=_("Word or phrase"))
    score = score_field(
        initial=STRONG,
        help_text=_("From 0 (harmless) to 1 (always offensive). A new term from 0.75 up holds its posts."),
    )
    mode = forms.ChoiceField(
        label=_("Matches"),
        choices=Mode,
        help_text=_("Word forms include endings and compounds. Disguises are seen through in every mode."),
    )
    exceptions = forms.CharField(
        label=_("Exceptions"),
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Words or phrases in which the term is harmless, one on each line."),
    )
    always_flag = forms.BooleanField(
        label=_("Always flag"), required=False, help_text=_("Holds the post whatever the model says.")
    )

    def clean_text(self) -> str:
        with as_field_error():
            return clean_text(self.cleaned_data["text"])

    def clean_exceptions(self) -> tuple[str, ...]:
        with as_field_error():
            return clean_exceptions(re.split(r"[;\n]", self.cleaned_data["exceptions"]))


class ImportForm(forms.Form):
    file = forms.FileField(
        label=_("Word list"),
        help_text=_("One term on each line, or a table with the columns term and score."),
    )
    score = score_field(
        label=_("Score for new terms that have none"),
        initial=UNSCORED,
        help_text=_("From 0.75 up, a new term holds its posts. Below that, it highlights them."),
    )


class GrowForm(forms.Form):
    seeds = forms.CharField(
        label=_("Seeds"),
        required=False,
        max_length=50_000,
        widget=forms.Textarea({"rows": 6}),
        help_text=_("One on each line, such as “idiot 0.75”. Left empty, every term from 0.5 up is a seed."),
    )
    origin = forms.ChoiceField(
        label=_("Find neighbours with"),
        choices=[
            (o.value, o.label) for o in (Proposal.Origin.ENCODER, Proposal.Origin.POSTS, Proposal.Origin.FILE)
        ],
        initial=Proposal.Origin.ENCODER,
        widget=forms.RadioSelect,
    )
    encoder = forms.CharField(
        label=_("Encoder"),
        required=False,
        max_length=500,
        help_text=_("A hub name or a folder. Left empty, a small sentence encoder is downloaded once."),
    )
    stored = forms.ChoiceField(label=_("Vector file"), required=False)
    upload = forms.FileField(
        label=_("Or upload one"),
        required=False,
        help_text=_(
            "A .vec, .txt or .bin file. Copy a very large one to the folder “vectors” in FLAGDESK_HOME."
        ),
    )

    def __init__(self, language: str, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.language = language
        self.fields["stored"].choices = [("", "–"), *((name, name) for name in vector_files())]  # type: ignore[attr-defined]

    def clean_seeds(self) -> dict[str, float]:
        """A seed with no score takes its term's, or else 1."""
        terms, seeds = terms_by_key(self.language), {}
        for line in filter(str.strip, re.split(r"[;\n]|,(?!\d)", self.cleaned_data["seeds"])):
            scored = re.fullmatch(r"(.*\S)\s+(0?[.,]\d+|1(?:[.,]0*)?)", line.strip()[:200])
            with as_field_error():
                text = clean_text(scored[1] if scored else line)
            listed = terms.get(term_key(text))
            seeds[text] = float(scored[2].replace(",", ".")) if scored else listed.score if listed else 1.0
        return seeds

    def clean(self) -> None:
        values = self.cleaned_data
        if values.get("origin") == Proposal.Origin.FILE and not (
            values.get("stored") or values.get("upload")
        ):
            self.add_error("upload", _("Choose a vector file, or upload one."))


class TextForm(forms.Form):
    text = forms.CharField(required=False, max_length=100_000, strip=False)
