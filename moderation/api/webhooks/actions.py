import secrets

import orjson
from django.db.models import QuerySet
from django.utils import timezone

from moderation.accounts.audit import action, audit
from moderation.accounts.models import Role, User
from moderation.api.models import Delivery, Webhook
from moderation.api.webhooks.sending import Answer, Message, send


@action(Role.ADMIN)
def save_webhook(actor: User | None, webhook: Webhook) -> None:
    name = "change_webhook" if webhook.pk else "add_webhook"
    webhook.next_turn_at, webhook.failed_turns = timezone.now(), 0
    webhook.save()
    audit(actor, name, webhook, source=webhook.source, active=webhook.active)


@action(Role.ADMIN)
def delete_webhook(actor: User | None, webhook: Webhook) -> None:
    audit(actor, "delete_webhook", webhook)
    webhook.delete()


@action(Role.ADMIN)
def redeliver(actor: User | None, webhook: Webhook, deliveries: QuerySet[Delivery]) -> int:
    """Send these at once, with a fresh round of retries."""
    count = deliveries.update(status=Delivery.Status.WAITING, due_at=timezone.now(), attempts=0)
    Webhook.objects.filter(pk=webhook.pk, failed_turns__gt=0).update(next_turn_at=timezone.now())
    audit(actor, "redeliver", webhook, deliveries=count)
    return count


def send_test(webhook: Webhook) -> Answer:
    name = f"test_{secrets.token_hex(8)}"
    body = orjson.dumps({"id": name, "type": "test", "timestamp": timezone.now(), "data": {}})
    return send(webhook.url, webhook.secret, [Message(name, body)])[name]
