"""The filters that the list, the queue and bulk decisions share."""

from datetime import UTC, date, datetime, time
from typing import Any

from django import forms
from django.db.models import F, Q, QuerySet
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from moderation.posts.models import HoldReason, Outcome, Policy, Post, Revision
from moderation.posts.search import posts_with, words_of
from moderation.review.counted.filters import chart_fields, in_words, narrowed
from moderation.review.models import Appeal
from moderation.scoring.models import Hit

ANY = [("", _("Any"))]
ORDERS: dict[str, list[Any]] = {
    "": ["-pk"],
    "oldest": ["pk"],
    "highest": ["-score", "-pk"],
    "lowest": ["score", "pk"],
}


def score_field(label: Any) -> forms.FloatField:
    return forms.FloatField(label=label, min_value=0, max_value=1, widget=forms.NumberInput({"step": "any"}))


def day_field(label: Any) -> forms.DateField:
    return forms.DateField(label=label, input_formats=["%Y-%m-%d"], widget=forms.DateInput({"type": "date"}))


class PostFilter(forms.Form):
    """Each field has a `by_` method below or a lookup in LOOKUPS, or is one of the charts' filters."""

    q = forms.CharField(label=_("Search"), max_length=500, widget=forms.SearchInput)
    outcome = forms.ChoiceField(label=_("Outcome"), choices=ANY + Outcome.choices)
    category = forms.ChoiceField(label=_("Category"))
    language = forms.CharField(label=_("Language"), widget=forms.TextInput({"placeholder": "en, de …"}))
    min_score = score_field(_("Score from"))
    max_score = score_field(_("Score up to"))
    term = forms.CharField(label=_("Term"))
    source = forms.CharField(label=_("Source"))
    thread = forms.CharField(label=_("Thread"))
    author = forms.CharField(label=_("Author"))
    since = day_field(_("Posted from"))
    until = day_field(_("Posted up to"))
    held_for = forms.ChoiceField(label=_("Waiting because"), choices=ANY + HoldReason.choices)

    LOOKUPS = {
        "outcome": "outcome",
        "min_score": "score__gte",
        "max_score": "score__lte",
        "source": "source",
        "thread": "thread",
        "import": "imported_with",
    }

    def __init__(self, data: QueryDict, policy: Policy) -> None:
        super().__init__(data)
        self.fields["import"] = forms.IntegerField(
            label=_("Import"), min_value=1, max_value=2**63 - 1, widget=forms.HiddenInput
        )
        self.of_charts = chart_fields(policy)
        self.fields |= self.of_charts
        for field in self.fields.values():
            field.required = False
        categories = [(key, category.title) for key, category in policy.categories.items()]
        self.fields["category"].choices = ANY + categories  # type: ignore[attr-defined]

    @property
    def in_use(self) -> list[forms.BoundField]:
        return [field for field in self if field.data not in (None, "")]

    @property
    def from_chart(self) -> list[tuple[forms.BoundField, object]]:
        """The charts' filters that are in use, each with its value in words."""
        fields = [field for field in self.in_use if field.name in self.of_charts]
        return [(field, in_words(field)) for field in fields]

    @property
    def further_fields(self) -> list[forms.BoundField]:
        """Those that the list folds away."""
        return [field for field in self.visible_fields() if field.name not in ("q", "outcome", "category")]

    @property
    def uses_further_fields(self) -> bool:
        return bool(set(self.in_use) & set(self.further_fields))

    def posts(self) -> QuerySet[Post]:
        """The matching posts. A filter that makes no sense matches none, so a bulk decision cannot widen."""
        if not self.is_valid():
            return Post.objects.none()
        asked = {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}
        counted = {name: asked.pop(name) for name in self.of_charts if name in asked}
        conditions = (
            Q((self.LOOKUPS[name], value)) if name in self.LOOKUPS else getattr(self, f"by_{name}")(value)
            for name, value in asked.items()
        )
        return narrowed(Post.objects.filter(*conditions), counted)

    def by_q(self, text: str) -> Q:
        # The index holds only words; an emoji has to be looked for in the texts themselves.
        words = words_of(text)
        return Q(pk__in=posts_with([words])) if words else Q(revision__text__contains=text)

    def by_category(self, key: str) -> Q:
        return Q(label__category=key) | Q(label=None, flagged=True, predicted_category=key)

    def by_held_for(self, reason: str) -> Q:
        if reason == HoldReason.APPEALED:
            # An edited post can wait for its new text and an appeal at once.
            return Q(pk__in=Appeal.objects.filter(status=Appeal.Status.OPEN).values("post"))
        return Q(hold_reason=reason)

    def by_language(self, code: str) -> Q:
        return Q(language=code.lower())

    def by_term(self, term: str) -> Q:
        hits = Hit.objects.filter(term__in=[term, term.lower()], revision__post__revision=F("revision"))
        return Q(pk__in=hits.values("revision__post"))

    def by_author(self, author: str) -> Q:
        return Q(pk__in=Revision.objects.filter(author=author, post__revision=F("pk")).values("post"))

    def by_since(self, day: date) -> Q:
        return Q(posted_at__gte=datetime.combine(day, time.min, UTC))

    def by_until(self, day: date) -> Q:
        return Q(posted_at__lte=datetime.combine(day, time.max, UTC))


def in_order(posts: QuerySet[Post], order: str) -> QuerySet[Post]:
    """Sorting by score leaves out the posts that have none."""
    fields = ORDERS.get(order, ORDERS[""])
    return (posts.filter(score__isnull=False) if len(fields) > 1 else posts).order_by(*fields)
