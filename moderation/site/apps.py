from django.apps import AppConfig
from django.contrib.humanize.templatetags.humanize import intcomma
from django.utils.translation import gettext

from lexicon import messages


class SiteConfig(AppConfig):
    name = "moderation.site"

    def ready(self) -> None:
        messages.translate, messages.group_digits = gettext, intcomma
