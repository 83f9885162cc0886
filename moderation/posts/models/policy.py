from functools import cached_property

from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from moderation.posts.prepared import Prepared

SHARE = [MinValueValidator(0), MaxValueValidator(1)]
CATEGORIES = Prepared(lambda: Category.objects.order_by("pk"))


class Policy(models.Model):
    """The admin's rules. There is one row; get it with `policy.current_policy`."""

    threshold = models.FloatField(
        _("flag from this score"),
        null=True,
        blank=True,
        validators=SHARE,
        help_text=_("From 0 to 1. Leave it empty to use each model's own threshold. Applies to new scores."),
    )
    default_language = models.CharField(
        _("default language"),
        max_length=8,
        default="en",
        help_text=_("For posts that are too short to tell, such as a lone emoji."),
    )
    claim_minutes = models.PositiveSmallIntegerField(
        _("minutes until a claim expires"),
        default=10,
        validators=[MinValueValidator(1)],
        help_text=_("A post that someone opened and left goes to the next person after this time."),
    )
    spot_check_share = models.FloatField(
        _("share of unflagged posts to spot-check"),
        default=0.01,
        validators=SHARE,
        help_text=_("From 0 to 1. This random sample joins the queue, and shows how much the model misses."),
    )
    votes_needed = models.PositiveSmallIntegerField(
        _("votes that settle a dispute"), default=2, validators=[MinValueValidator(1), MaxValueValidator(9)]
    )
    double_check_share = models.FloatField(
        _("share of decisions to double-check"),
        default=0.02,
        validators=SHARE,
        help_text=_("From 0 to 1. Annotators vote on this random sample, which shows how well people agree."),
    )
    doubt_threshold = models.FloatField(
        _("dispute labels from this doubt"),
        default=0.8,
        null=True,
        blank=True,
        validators=SHARE,
        help_text=_("From 0 to 1. Leave it empty to dispute doubtful labels only by hand."),
    )
    name_moderators = models.BooleanField(_("show statistics on named moderators"), default=False)
    # These two cannot be taken back, so each is set on a page that first shows what it would do.
    auto_remove_from = models.FloatField(null=True, blank=True, validators=SHARE)
    retention_days = models.PositiveIntegerField(null=True, blank=True, validators=[MinValueValidator(1)])
    guidelines = models.TextField(_("guidelines"), blank=True, max_length=50_000)

    @property
    def guidelines_shown(self) -> str:
        """Translated for as long as they are the shipped ones. Browsers send line breaks as CRLF."""
        return gettext(self.guidelines.replace("\r\n", "\n"))

    @cached_property
    def categories(self) -> dict[str, "Category"]:
        return {category.key: category for category in CATEGORIES.objects()}

    @property
    def offered_categories(self) -> list["Category"]:
        return [category for category in self.categories.values() if category.offered]


class Category(models.Model):
    class Consequence(models.TextChoices):
        KEEP = "keep", _("Keep")
        REMOVE = "remove", _("Remove")

    # Labels and predictions name a category by its key, which never changes.
    key = models.SlugField(unique=True, allow_unicode=True)
    name = models.CharField(_("name"), max_length=50)
    description = models.CharField(_("description"), max_length=500, blank=True)
    leads_to = models.CharField(_("leads to"), max_length=10, choices=Consequence, default=Consequence.REMOVE)
    head_start = models.PositiveSmallIntegerField(_("head start in hours"), default=0)
    offered = models.BooleanField(_("offered"), default=True)

    @property
    def title(self) -> str:
        """The name, translated for as long as it is the shipped one."""
        return gettext(self.name)

    @property
    def description_shown(self) -> str:
        return gettext(self.description)
