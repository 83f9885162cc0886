"""Reading and changing the policy, and what a new site starts with."""

from collections.abc import Iterable

from django.db import transaction
from django.forms import model_to_dict
from django.utils.translation import gettext_noop

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.posts.models import Category, Label, Outcome, Policy
from moderation.posts.prepared import Prepared

GUIDELINES = gettext_noop(
    "Judge the words in their context, not the opinion or the person.\n\n"
    "Not offensive: harsh criticism of ideas or deeds, naming a group, speaking about oneself, and quoting "
    "abuse in order to report or reject it.\n\n"
    "Offensive: anything in one of the categories. Disguised spellings count as the word itself. "
    "If several categories fit, take the most serious.\n\n"
    "If you cannot tell, do not guess: dispute the post, and several people will vote on it."
)

# Name, description, consequence and head start. Threats stay ahead of a month's backlog.
CATEGORIES = [
    (gettext_noop("Profanity"), gettext_noop("Swearing that is aimed at nobody."), "keep", 0),
    (gettext_noop("Insult"), gettext_noop("Belittles or ridicules someone."), "remove", 6),
    (gettext_noop("Abuse"), gettext_noop("Degrades people for belonging to a group."), "remove", 24),
    (gettext_noop("Threat"), gettext_noop("Announces, wishes or calls for harm."), "remove", 720),
]
POLICY = Prepared(lambda: Policy.objects.filter(pk=1))


def current_policy() -> Policy:
    return POLICY.first() or create_policy()


@transaction.atomic
def create_policy() -> Policy:
    policy, created = Policy.objects.get_or_create(pk=1, defaults={"guidelines": GUIDELINES})
    if created:
        Category.objects.bulk_create(
            Category(
                key=name.lower(), name=name, description=description, leads_to=leads_to, head_start=hours
            )
            for name, description, leads_to, hours in CATEGORIES
        )
    return policy


def outcome_for(label: Label, policy: Policy) -> Outcome:
    """What a person's label leads to. An offensive post of no known category is removed."""
    category = policy.categories.get(label.category)
    tolerated = category is not None and category.leads_to == Category.Consequence.KEEP
    return Outcome.REMOVED if label.offensive and not tolerated else Outcome.KEPT


@action(Role.ADMIN)
def change_policy(actor: User | None, policy: Policy, categories: Iterable[Category] = ()) -> None:
    """Save the changed policy, and its changed or new categories."""
    before = model_to_dict(current_policy())
    changes = {name: value for name, value in model_to_dict(policy).items() if value != before[name]}
    policy.save()
    for category in categories:
        category.save()
        changes[category.key] = model_to_dict(category, exclude=["id", "key"])
    audit(actor, "change_policy", changes=changes)
