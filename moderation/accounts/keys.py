"""Making, finding and revoking API keys."""

import secrets
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from moderation.accounts.actions import hash_token
from moderation.accounts.audit import action, audit
from moderation.accounts.models import ApiKey, Role, Scope, User

# Lets people and secret scanners recognise a key.
PREFIX = "fdk_"


class KeyForm(forms.ModelForm[ApiKey]):
    source = forms.CharField(
        label=_("Source"),
        max_length=100,
        required=False,
        help_text=_("The key reaches only this source's posts. Leave it empty to use the key's name."),
    )
    scopes = forms.MultipleChoiceField(
        label=_("The key may"), choices=Scope, initial=Scope.values, widget=forms.CheckboxSelectMultiple
    )

    class Meta:
        model = ApiKey
        fields = ["name", "source", "scopes", "per_minute"]

    def clean_source(self) -> Any:
        return self.cleaned_data["source"] or self.cleaned_data.get("name", "")


@action(Role.ADMIN)
def create_api_key(actor: User | None, key: ApiKey) -> str:
    """Save the key and return its token, which cannot be had again."""
    token = PREFIX + secrets.token_hex(24)
    key.token_hash, key.ending = hash_token(token), token[-4:]
    key.save()
    audit(actor, "create_api_key", key, source=key.source, scopes=key.scopes)
    return token


@action(Role.ADMIN)
def revoke_api_key(actor: User | None, key: ApiKey) -> None:
    if ApiKey.objects.filter(pk=key.pk, revoked_at=None).update(revoked_at=timezone.now()):
        audit(actor, "revoke_api_key", key)


def find_key(token: str) -> ApiKey | None:
    return next(iter(ApiKey.objects.filter(token_hash=hash_token(token), revoked_at=None)), None)
