"""Time-based one-time codes (RFC 6238)."""

import time

from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _
from pyotp import TOTP

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Refusal


def step_of(code: str, secret: str) -> int | None:
    """The 30-second step that the code belongs to. A phone's clock may be one step off."""
    codes = TOTP(secret)
    now, digits = int(time.time() // codes.interval), "".join(code.split())
    steps = (
        step for step in (now, now - 1, now + 1) if constant_time_compare(codes.generate_otp(step), digits)
    )
    return next(steps, None)


def use_code(user: User, code: str) -> bool:
    """Each code works once."""
    step = step_of(code, user.totp_secret)
    return step is not None and bool(
        User.objects.filter(pk=user.pk, totp_step__lt=step).update(totp_step=step)
    )


@action(Role.ANNOTATOR)
def turn_on_codes(actor: User, secret: str, code: str) -> None:
    step = step_of(code, secret)
    if step is None:
        raise Refusal(_("That code is wrong. Enter the one that the app shows now."))
    User.objects.filter(pk=actor.pk).update(totp_secret=secret, totp_step=step)
    audit(actor, "turn_on_codes", actor)


@action(Role.ANNOTATOR)
def turn_off_codes(actor: User) -> None:
    User.objects.filter(pk=actor.pk).update(totp_secret="")
    audit(actor, "turn_off_codes", actor)
