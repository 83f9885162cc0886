from django.conf import settings
from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.core.validators import MaxValueValidator, MinValueValidator
from django.db import models
from django.db.models.functions import Lower
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from moderation.accounts.audit_titles import ACTIONS, SUBJECTS


class Role(models.IntegerChoices):
    """Each role may do all that the lower ones may."""

    ANNOTATOR = 1, _("Annotator")
    MODERATOR = 2, _("Moderator")
    ADMIN = 3, _("Admin")


class UserManager(BaseUserManager["User"]):
    def get_by_natural_key(self, username: str | None) -> "User":
        return self.get(username__iexact=username)


class User(AbstractBaseUser):
    class Blur(models.TextChoices):
        NOTHING = "nothing", _("Nothing")
        HITS = "hits", _("Highlighted words")
        TEXT = "text", _("The whole text")

    class Theme(models.TextChoices):
        SYSTEM = "system", _("As my device")
        LIGHT = "light", _("Light")
        DARK = "dark", _("Dark")

    LANGUAGES = [("", _("As my browser")), *settings.LANGUAGES]

    username = models.CharField(
        _("username"), max_length=150, unique=True, validators=[UnicodeUsernameValidator()]
    )
    role = models.PositiveSmallIntegerField(_("role"), choices=Role, default=Role.MODERATOR)
    is_active = models.BooleanField(default=True)
    language = models.CharField(_("language"), max_length=8, choices=LANGUAGES, default="", blank=True)
    blur = models.CharField(_("blur until revealed"), max_length=10, choices=Blur, default=Blur.NOTHING)
    theme = models.CharField(_("theme"), max_length=10, choices=Theme, default=Theme.SYSTEM)
    shortcuts = models.BooleanField(_("use single-key shortcuts"), default=True)
    # Empty unless logging in needs a one-time code; the step is that of the last code used.
    totp_secret = models.CharField(max_length=64, blank=True)
    totp_step = models.PositiveIntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    USERNAME_FIELD = "username"
    objects = UserManager()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                Lower("username"),
                name="username_in_any_case",
                violation_error_message=_("Someone already has this username."),
            )
        ]

    @property
    def is_admin(self) -> bool:
        return self.role >= Role.ADMIN

    @property
    def is_moderator(self) -> bool:
        return self.role >= Role.MODERATOR


class LoginAttempt(models.Model):
    """A recent attempt that has not succeeded."""

    name = models.CharField(max_length=64)
    address = models.CharField(max_length=64)
    at = models.DateTimeField(default=timezone.now)


class Invitation(models.Model):
    """A one-time link to set a password. Without a user, it creates the first admin."""

    token_hash = models.CharField(max_length=64, unique=True)
    user = models.ForeignKey(User, models.CASCADE, null=True)
    expires_at = models.DateTimeField()


class Scope(models.TextChoices):
    SCORE = "score", _("Score texts")
    SUBMIT = "submit", _("Submit posts and suggest labels")
    READ = "read", _("Read outcomes")
    REPORT = "report", _("File reports and appeals")
    ERASE = "erase", _("Erase posts and authors")


class ApiKey(models.Model):
    """Lets a platform act on the posts of one source. The key itself is not stored."""

    name = models.CharField(_("name"), max_length=100)
    source = models.CharField(_("source"), max_length=100)
    token_hash = models.CharField(max_length=64, unique=True)
    # The key's last characters, by which a person can tell two keys apart.
    ending = models.CharField(max_length=4)
    scopes = models.JSONField(default=list)
    per_minute = models.PositiveIntegerField(
        _("requests a minute"),
        default=100_000,
        validators=[MinValueValidator(1), MaxValueValidator(100_000_000)],
    )
    created_at = models.DateTimeField(default=timezone.now)
    revoked_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return self.name


class AuditEntry(models.Model):
    """Who did what. It never holds a post's text or author, so erasure need not touch it."""

    # None is the operator at the command line, or the site itself.
    actor = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    action = models.CharField(max_length=60, db_index=True)
    subject = models.CharField(max_length=200, blank=True)
    details = models.JSONField(default=dict)
    at = models.DateTimeField(default=timezone.now)

    @property
    def title(self) -> str:
        return str(ACTIONS.get(self.action, self.action))

    @property
    def subject_shown(self) -> str:
        kind, _space, number = self.subject.partition(" ")
        return f"{SUBJECTS[kind]} {number}" if kind in SUBJECTS and number.isdecimal() else self.subject
