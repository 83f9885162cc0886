"""The hidden filters that a click on a chart gives the list."""

from datetime import MAXYEAR, MINYEAR, UTC, datetime, time
from typing import Any

from django import forms
from django.db.models import Q, QuerySet
from django.db.models.lookups import Exact
from django.utils.translation import gettext_lazy as _

from classifiers.evaluation.values import ERROR_TYPES
from moderation.annotation.models import Vote
from moderation.posts.models import Policy, Post
from moderation.review.counted import verdicts, work
from moderation.review.models import Decision
from moderation.review.spot_checks.rates import OFFENSIVE, removed_automatically

NO_REASON = "none"
REASONS = dict([*Decision.Reason.choices, (NO_REASON, _("No reason given"))])
# The rules' error types share their keys with the reasons, and most of their titles.
TITLES = REASONS | {"doubtful_label": _("Doubtful label"), "swear_word": _("Swear word")}
RULES = {each.key: TITLES[each.key] for each in ERROR_TYPES}
VERDICTS = {"flagged": _("Flagged"), "unflagged": _("Not flagged")}
LARGEST_ID = 2**63 - 1
# The filters on a post's answer, with their lookups.
OF_ANSWER = {
    "decision": "kind",
    "decided_since": "created_at__gte",
    "decided_until": "created_at__lte",
    "reason": "reason",
    "decided_term": "revision__hits__term",
    "decided_by": "moderator",
}


class MomentField(forms.DateTimeField):
    def to_python(self, value: Any) -> datetime | None:
        moment = super().to_python(value)
        if moment and not MINYEAR < moment.year < MAXYEAR:
            raise forms.ValidationError(self.error_messages["invalid"])
        return moment


def chart_fields(policy: Policy) -> dict[str, forms.Field]:
    moderators = LARGEST_ID if policy.name_moderators else 0
    fields: dict[str, forms.Field] = {
        "decision": forms.ChoiceField(label=_("Decision"), choices=[(k, k.label) for k in work.ANSWERS]),
        "decided_since": forms.DateField(label=_("Decided from"), input_formats=["%Y-%m-%d"]),
        "decided_until": forms.DateField(label=_("Decided up to"), input_formats=["%Y-%m-%d"]),
        "reason": forms.ChoiceField(label=_("Reason"), choices=REASONS),
        "decided_term": forms.CharField(label=_("Term")),
        "decided_by": forms.IntegerField(
            label=_("Moderator"),
            min_value=1,
            max_value=moderators,
            error_messages={"max_value": _("The policy allows no statistics on this moderator.")},
        ),
        "waited": forms.TypedChoiceField(
            label=_("Time to decision"), choices=list(enumerate(work.WAITS)), coerce=int
        ),
        "waiting_at": MomentField(label=_("In the queue at")),
        "held_after": MomentField(label=_("Queued after")),
        "held_until": MomentField(label=_("Queued up to")),
        "model": forms.IntegerField(label=_("Model version"), min_value=1, max_value=LARGEST_ID),
        "verdict": forms.ChoiceField(label=_("Verdict"), choices=VERDICTS),
        "judged": forms.ChoiceField(label=_("Judged"), choices=[("sample", _("Behind the estimate"))]),
        "band": forms.TypedChoiceField(
            label=_("Score"), choices=[(n, f"{10 * n}–{10 * n + 10}%") for n in range(10)], coerce=int
        ),
        "reviewed_from": forms.IntegerField(
            label=_("To review at a threshold of (%)"), min_value=0, max_value=verdicts.STEPS
        ),
        "missed_below": forms.IntegerField(
            label=_("Missed at a threshold of (%)"), min_value=0, max_value=verdicts.STEPS
        ),
        "error_type": forms.ChoiceField(label=_("Error type"), choices=RULES),
        "voted": forms.ChoiceField(label=_("Votes"), choices=Vote.Pool.choices),
    }
    for field in fields.values():
        field.widget = forms.HiddenInput()
    return fields


def in_words(field: forms.BoundField) -> object:
    if field.errors:
        return field.errors[0]
    value = field.form.cleaned_data[field.name]
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}"
    return dict(getattr(field.field, "choices", [])).get(value, value)


def narrowed(posts: QuerySet[Post], asked: dict[str, Any]) -> QuerySet[Post]:
    """`asked` has the values of the fields above that are in use."""
    if "error_type" in asked:
        # First, as the chart took the newest mistakes of both verdicts.
        found = verdicts.mistakes_by_type(posts)
        posts = posts.filter(pk__in=found[asked["error_type"], True] + found[asked["error_type"], False])
    if lookups := {OF_ANSWER[name]: stored(name, asked[name]) for name in OF_ANSWER if name in asked}:
        posts = posts.filter(pk__in=work.answers().filter(**lookups).values("post"))
    if "judged" in asked or "reviewed_from" in asked:
        posts = verdicts.scored(posts)
    return posts.filter(*(CONDITIONS[name](value) for name, value in asked.items() if name in CONDITIONS))


def stored(name: str, value: Any) -> Any:
    if name in ("decided_since", "decided_until"):
        return datetime.combine(value, time.min if name == "decided_since" else time.max, UTC)
    return "" if (name, value) == ("reason", NO_REASON) else value


CONDITIONS: dict[str, Any] = {
    "waited": lambda band: Q(pk__in=work.first_looks().filter(Exact(work.wait_band(), band)).values("post")),
    "waiting_at": work.waiting_at,
    "held_after": lambda moment: Q(pk__in=work.in_queue().filter(held_at__gt=moment).values("pk")),
    "held_until": lambda moment: Q(pk__in=work.in_queue().filter(held_at__lte=moment).values("pk")),
    "model": verdicts.scored_by,
    "verdict": lambda verdict: Q(flagged=verdict == "flagged"),
    "judged": lambda _value: verdicts.in_sample(),
    "band": lambda band: Exact(verdicts.score_band(), band),
    "reviewed_from": lambda step: verdicts.flagged_from(step) & ~removed_automatically(),
    "missed_below": lambda step: OFFENSIVE & ~verdicts.flagged_from(step),
    "voted": verdicts.rated_twice,
}
