import re
from contextlib import suppress
from urllib.parse import urlsplit

from django import forms
from django.utils.translation import gettext as _

from moderation.api.models import Webhook
from moderation.api.webhooks.addresses import InternalAddress, permitted_addresses

# Django's own validator refuses hosts without a dot, such as a container's name.
WEB_ADDRESS = re.compile(r"https?://[\w.:\[\]-]+(?:[/?][!-~]*)?", re.ASCII)


class WebhookForm(forms.ModelForm[Webhook]):
    class Meta:
        model = Webhook
        fields = ["url", "source", "active"]
        widgets = {"url": forms.URLInput({"placeholder": "https://forum.example/flagdesk"})}

    def clean_url(self) -> str:
        url: str = self.cleaned_data["url"]
        try:
            parts = urlsplit(url)
            if not (WEB_ADDRESS.fullmatch(url) and parts.hostname and parts.port != 0):
                raise ValueError
            check_host(parts.hostname)
        except ValueError:
            message = _(
                "Enter an address that starts with https:// or http://, without a user name or spaces."
            )
            raise forms.ValidationError(message) from None
        return url


def check_host(host: str) -> None:
    # A name that does not resolve yet may do so later; each connection is checked again.
    with suppress(OSError):
        try:
            permitted_addresses(host)
        except InternalAddress:
            message = _(
                "%(host)s is an internal address. The operator can allow it in FLAGDESK_WEBHOOK_ALLOW."
            )
            raise forms.ValidationError(message % {"host": host}) from None
