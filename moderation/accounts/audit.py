"""What makes a function a named action: a role check, one transaction and an audit entry."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast

from django.db import transaction
from django.utils.translation import gettext as _

from moderation.accounts.models import AuditEntry, Role, User
from moderation.accounts.refusals import Forbidden

Action = TypeVar("Action", bound=Callable[..., Any])


def require_role(actor: User | None, role: Role) -> None:
    """None is the operator at the command line, who may do everything."""
    if actor is not None and not (actor.is_active and actor.role >= role):
        raise Forbidden(
            _("This needs the role “%(role)s”. An admin can give it to you.") % {"role": role.label}
        )


def action(role: Role) -> Callable[[Action], Action]:
    """Decorate a function whose first argument is the acting user, and which calls `audit`."""

    def decorate(function: Action) -> Action:
        @wraps(function)
        def run(actor: User | None, *args: Any, **kwargs: Any) -> Any:
            require_role(actor, role)
            with transaction.atomic():
                return function(actor, *args, **kwargs)

        return cast(Action, run)

    return decorate


def audit(actor: User | None, name: str, subject: object = "", /, **details: Any) -> None:
    AuditEntry.objects.create(actor=actor, action=name, subject=str(subject)[:200], details=details)
