"""The filters that the list, the queue and bulk decisions share."""

from datetime import UTC, date, datetime, time
from functools import cached_property
from typing import Any, cast

from django import forms
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import IsNull
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from moderation.posts.models import LISTED, HoldReason, Label, Outcome, Policy, Post, Revision
from moderation.posts.search import has_words, revisions_with, search_query, words_of
from moderation.review.counted.filters import chart_fields, in_words, narrowed
from moderation.review.finding import PLANNED, Condition, Index, Order, among, find_posts, unindexed
from moderation.review.models import Appeal
from moderation.scoring.models import Hit

ANY = [("", _("Any"))]
ORDERS = {
    "": Order("id", descending=True),
    "oldest": Order("id"),
    "highest": Order("score", descending=True),
    "lowest": Order("score"),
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

    # The list folds the others away.
    UNFOLDED = ("q", "outcome", "category")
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
        # They take longer to set up than all the others.
        self.of_charts = chart_fields(policy) if data.keys() - {*self.fields, "order", "page"} else {}
        self.fields |= self.of_charts
        for field in self.fields.values():
            field.required = False
        categories = [(key, category.title) for key, category in policy.categories.items()]
        self.fields["category"].choices = ANY + categories  # type: ignore[attr-defined]

    @cached_property
    def in_use(self) -> list[forms.BoundField]:
        return [self[name] for name in self.fields if self.data.get(name)]

    @property
    def from_chart(self) -> list[tuple[forms.BoundField, object]]:
        """The charts' filters that are in use, each with its value in words."""
        fields = [field for field in self.in_use if field.name in self.of_charts]
        return [(field, in_words(field)) for field in fields]

    @property
    def uses_further_fields(self) -> bool:
        return any(not field.is_hidden and field.name not in self.UNFOLDED for field in self.in_use)

    @property
    def asked(self) -> dict[str, Any]:
        return {name: value for name, value in self.cleaned_data.items() if value not in (None, "")}

    def posts(self) -> QuerySet[Post]:
        """All matching posts. A filter that makes no sense matches none, so a bulk decision cannot widen."""
        if not self.is_valid():
            return Post.objects.none()
        posts = Post.objects.filter(*(each.for_all() for each in self.own_conditions()))
        return narrowed(posts, {name: value for name, value in self.asked.items() if name in self.of_charts})

    def first_ids(self, wanted: int) -> list[int]:
        order = self.order()
        if not self.from_chart:
            return find_posts(self.conditions(), order, wanted)
        posts = order.sort(self.posts().filter(order.present), *dict.fromkeys([order.column, "id"]))
        return list(posts.values_list("pk", flat=True)[:wanted])

    def conditions(self) -> list[Condition]:
        """For `finding.find_posts`, which is quicker for the first few."""
        if not self.in_use:
            return []
        if self.from_chart or not self.is_valid():
            return [Condition(Q(pk__in=self.posts().values("pk")), column=PLANNED)]
        return self.own_conditions()

    def own_conditions(self) -> list[Condition]:
        tests = (
            Q((self.LOOKUPS[name], value)) if name in self.LOOKUPS else getattr(self, f"by_{name}")(value)
            # Words come last, as theirs is the slowest test.
            for name, value in sorted(self.asked.items(), key=lambda item: item[0] == "q")
            if name not in self.of_charts
        )
        return [test if isinstance(test, Condition) else on_column(test) for test in tests]

    def order(self) -> Order:
        """Between dates, newest and oldest go by the time of posting instead of arrival."""
        order = ORDERS.get(self.data.get("order", ""), ORDERS[""])
        dated = order.column == "id" and (self.data.get("since") or self.data.get("until"))
        return order._replace(column="posted_at") if dated else order

    def by_q(self, text: str) -> Condition:
        if words := words_of(text):
            return Condition(
                has_words(words), Index("revision_id", revisions_with(search_query([words], starts=True)))
            )
        # The index holds only words; an emoji has to be looked for in the texts themselves.
        ids = Revision.objects.filter(text__contains=text).values("id")
        return Condition(Q(revision__text__contains=text), Index("revision_id", ids))

    def by_category(self, key: str) -> Condition:
        given, predicted = Q(label__category=key), Q(flagged=True, predicted_category=key)
        ids, labels = (
            Post.objects.values("id"),
            Index("label_id", Label.objects.filter(category=key).values("id")),
        )
        either = ids.filter(among(labels)).union(
            ids.filter(LISTED, predicted, unindexed(Q(label=None))), all=True
        )
        return Condition(given | Q(predicted, label=None), Index("id", either))

    def by_held_for(self, reason: str) -> Q:
        if reason == HoldReason.APPEALED:
            # An edited post can wait for its new text and an appeal at once.
            return Q(pk__in=Appeal.objects.filter(status=Appeal.Status.OPEN).values("post"))
        return Q(hold_reason=reason)

    def by_language(self, code: str) -> Q:
        return Q(language=code.lower())

    def by_term(self, term: str) -> Condition:
        named = Q(term__in=[term, term.lower()])
        own = Hit.objects.filter(unindexed(named), revision=OuterRef("revision")).values("id")[:1]
        index = Index("revision_id", Hit.objects.filter(named).values("revision"))
        return Condition(Q(IsNull(Subquery(own), False)), index)

    def by_author(self, author: str) -> Condition:
        index = Index("revision_id", Revision.objects.filter(author=author).values("id"))
        return Condition(Q(revision__author=author), index)

    def by_since(self, day: date) -> Q:
        return Q(posted_at__gte=datetime.combine(day, time.min, UTC))

    def by_until(self, day: date) -> Q:
        return Q(posted_at__lte=datetime.combine(day, time.max, UTC))


def on_column(test: Q) -> Condition:
    """The condition for one test of a column that has an index."""
    path, value = cast(tuple[str, Any], test.children[0])
    column, *comparison = path.split("__")
    listed = LISTED if column in ("source", "language", "hold_reason") else Q()
    index = Index("id", Post.objects.filter(listed, test).values("id"))
    return Condition(test, index, column, None if comparison else value)
