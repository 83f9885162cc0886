"""Works off the deliveries. Each receiver has its own threads, so a dead one holds up no other."""

from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from moderation.api.events.payloads import payloads
from moderation.api.events.publishing import publish
from moderation.api.models import Delivery, Webhook
from moderation.api.webhooks.backlog import due_webhooks
from moderation.api.webhooks.sending import Answer, Message, send
from moderation.posts.bulk import update_rows

# After the last of these, a delivery has failed: about three days in all.
RETRY_DELAYS = [
    *(timedelta(seconds=seconds) for seconds in (5, 15, 60, 300, 1800)),
    *(timedelta(hours=hours) for hours in (2, 5, 10, 14, 20, 24)),
]
LONGEST_REST_SECONDS = 60
# Outlasts a turn, so it ends only if the worker has died.
LEASE = timedelta(seconds=60)
DELIVERIES_IN_TURN = 200
RECEIVERS_AT_ONCE = 100


def deliver_all() -> None:
    """Go on until nothing is due, taking up new events while slow receivers answer."""
    turns: dict[Future[dict[str, Answer]], tuple[Webhook, dict[str, Delivery]]] = {}
    with ThreadPoolExecutor(RECEIVERS_AT_ONCE) as threads:
        while True:
            published = publish()
            for webhook in due_webhooks().exclude(pk__in=[webhook.pk for webhook, _ in turns.values()]):
                if due_webhooks().filter(pk=webhook.pk).update(next_turn_at=timezone.now() + LEASE):
                    deliveries, messages = next_messages(webhook)
                    turns[threads.submit(send, webhook.url, webhook.secret, messages)] = webhook, deliveries
            if not turns and not published:
                return
            for turn in wait(turns, 0 if published else 0.25, FIRST_COMPLETED).done:
                record(*turns.pop(turn), turn.result())


def next_messages(webhook: Webhook) -> tuple[dict[str, Delivery], list[Message]]:
    due = webhook.deliveries.filter(due_at__lte=timezone.now()).order_by("due_at")[:DELIVERIES_IN_TURN]
    by_entry = {delivery.entry_id: delivery for delivery in due}
    deliveries, messages = {}, []
    for entry, payload in payloads(list(by_entry)).items():
        deliveries[payload.id] = by_entry.pop(entry.pk)
        messages.append(Message(payload.id, payload.model_dump_json().encode(), entry.event.post_id))
    # What is left was about posts that have been deleted.
    Delivery.objects.filter(pk__in=[delivery.pk for delivery in by_entry.values()]).delete()
    return deliveries, messages


@transaction.atomic
def record(webhook: Webhook, deliveries: dict[str, Delivery], answers: dict[str, Answer]) -> None:
    now = timezone.now()
    for name, answer in answers.items():
        delivery = deliveries[name]
        if answer.accepted:
            delivery.status, delivery.due_at = Delivery.Status.DELIVERED, None
        elif delivery.attempts < len(RETRY_DELAYS):
            delivery.due_at = now + RETRY_DELAYS[delivery.attempts]
        else:
            delivery.status, delivery.due_at = Delivery.Status.FAILED, None
        delivery.attempts, delivery.tried_at, delivery.answer = delivery.attempts + 1, now, answer.text
    update_rows(
        [deliveries[name] for name in answers], ["status", "due_at", "attempts", "tried_at", "answer"]
    )

    down = bool(answers) and all(answer.unavailable for answer in answers.values())
    rest = min(2 ** min(webhook.failed_turns, 10), LONGEST_REST_SECONDS) if down else 0
    Webhook.objects.filter(pk=webhook.pk).update(
        failed_turns=webhook.failed_turns + 1 if down else 0, next_turn_at=now + timedelta(seconds=rest)
    )
