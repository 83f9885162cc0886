import hashlib
import secrets
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _

from moderation.accounts.audit import action, audit
from moderation.accounts.login.throttle import forget_attempts
from moderation.accounts.models import Invitation, Role, User
from moderation.accounts.refusals import Forbidden, Refusal

INVITATION_LIFETIME = timedelta(days=3)


def hash_token(token: str) -> str:
    """Tokens are long and random, so a fast hash protects them."""
    return hashlib.sha256(token.encode()).hexdigest()


def issue_invitation(user: User | None) -> str:
    """Return the path of a new one-time link, which replaces the person's earlier ones."""
    token = secrets.token_urlsafe(32)
    Invitation.objects.filter(user=user).delete()
    Invitation.objects.create(
        token_hash=hash_token(token), user=user, expires_at=timezone.now() + INVITATION_LIFETIME
    )
    # Loading all of the site's addresses would slow the `invite` command.
    return reverse("join", "moderation.accounts.urls", args=[token])


def invite_first_admin() -> str | None:
    return None if User.objects.filter(role=Role.ADMIN, is_active=True).exists() else issue_invitation(None)


def find_invitation(token: str) -> Invitation:
    current = Invitation.objects.filter(expires_at__gt=timezone.now()).exclude(user__is_active=False)
    invitation = current.filter(token_hash=hash_token(token)).first()
    if invitation is None:
        raise Forbidden(_("This link has been used or has expired. Ask an admin for a new one."))
    return invitation


@transaction.atomic
def accept_invitation(invitation: Invitation, user: User) -> None:
    """Save the user, whose password has been set, and use the invitation up."""
    if not invitation.delete()[0]:
        raise Forbidden(_("This link has been used or has expired. Ask an admin for a new one."))
    if invitation.user is None:
        user.role = Role.ADMIN
    # The link is also the way back in for someone who has lost their phone.
    user.totp_secret = ""
    user.save()
    forget_attempts(user.username)
    audit(user, "accept_invitation", user)


@action(Role.ADMIN)
def add_person(actor: User | None, username: str, role: Role) -> str:
    user = User(username=username, role=role)
    user.set_unusable_password()
    user.save()
    audit(actor, "add_person", user, role=role.name.lower())
    return issue_invitation(user)


@action(Role.ADMIN)
def reset_password(actor: User | None, user: User) -> str:
    audit(actor, "reset_password", user)
    return issue_invitation(user)


@action(Role.ADMIN)
def change_person(actor: User | None, user: User, role: Role, active: bool) -> None:
    admins = User.objects.select_for_update().filter(role=Role.ADMIN, is_active=True)
    if list(admins) == [user] and not (role == Role.ADMIN and active):
        raise Refusal(_("The site needs one active admin. Make someone else an admin first."))
    user.role, user.is_active = role, active
    user.save(update_fields=["role", "is_active"])
    audit(actor, "change_person", user, role=role.name.lower(), active=active)


@action(Role.ANNOTATOR)
def change_settings(actor: User, **values: Any) -> None:
    User.objects.filter(pk=actor.pk).update(**values)
    audit(actor, "change_settings", actor)


@action(Role.ANNOTATOR)
def change_password(actor: User, password: str) -> None:
    actor.set_password(password)
    actor.save(update_fields=["password"])
    audit(actor, "change_password", actor)
