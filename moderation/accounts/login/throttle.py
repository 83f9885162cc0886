"""Limits guessing, without letting one stranger lock a person out."""

from datetime import timedelta

from django.conf import settings
from django.db.models import Count, Q
from django.http import HttpRequest
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from moderation.accounts.models import LoginAttempt
from moderation.accounts.refusals import Refusal

WINDOW = timedelta(minutes=15)
# Failed attempts in the window: at one name from one address, at one name, and from one address.
LIMITS = {"both": 10, "by_name": 50, "by_address": 100}


class Throttled(Refusal):
    status = 429


def client_address(request: HttpRequest) -> str:
    """The proxy writes the header's last entry; a client can make up the others."""
    forwarded = request.headers.get("X-Forwarded-For", "") if settings.BEHIND_TLS_PROXY else ""
    return str(forwarded.split(",")[-1].strip() or request.META["REMOTE_ADDR"])[:64]


def name_hash(username: str) -> str:
    """People type their password into the name field, too."""
    return salted_hmac("log-in", username.casefold(), algorithm="sha256").hexdigest()


def count_attempt(request: HttpRequest, username: str) -> LoginAttempt:
    """Delete the attempt if it succeeds. It counts from the start, so parallel guesses gain nothing."""
    LoginAttempt.objects.filter(at__lt=timezone.now() - WINDOW).delete()
    attempt = LoginAttempt.objects.create(name=name_hash(username), address=client_address(request))
    name, address = Q(name=attempt.name), Q(address=attempt.address)
    counts = LoginAttempt.objects.filter(name | address).aggregate(
        both=Count("pk", filter=name & address),
        by_name=Count("pk", filter=name),
        by_address=Count("pk", filter=address),
    )
    if any(counts[kind] > limit for kind, limit in LIMITS.items()):
        attempt.delete()
        raise Throttled(_("Too many failed attempts. Wait 15 minutes, or ask an admin for a new link."))
    return attempt


def forget_attempts(username: str) -> None:
    LoginAttempt.objects.filter(name=name_hash(username)).delete()
