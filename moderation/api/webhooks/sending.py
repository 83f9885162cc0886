"""Signs and sends messages, as the Standard Webhooks specification says. Nothing here uses the database."""

import socket
import ssl
import threading
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import UTC, datetime
from functools import cache, partial
from http.client import HTTPConnection, HTTPException
from typing import NamedTuple
from urllib.parse import urlsplit

from standardwebhooks.webhooks import Webhook as Signer

from moderation.api.webhooks.addresses import permitted_addresses

TIMEOUT_SECONDS = 10.0
TURN_SECONDS = 20.0
CONNECTIONS = 4
# These say that the receiver takes nothing at present, not that it dislikes one message.
UNAVAILABLE = (None, 429, 502, 503, 504)

tls_context = cache(ssl.create_default_context)


class Message(NamedTuple):
    id: str
    body: bytes
    # Messages about one post go over one connection, in order.
    post_id: int = 0


class Answer(NamedTuple):
    status: int | None
    text: str

    @property
    def accepted(self) -> bool:
        return self.status is not None and 200 <= self.status < 300

    @property
    def unavailable(self) -> bool:
        return self.status in UNAVAILABLE


class Receiver(HTTPConnection):
    """A connection that reaches only permitted addresses, and follows no redirect."""

    def __init__(self, url: str, secret: str) -> None:
        self.url, self.signer = urlsplit(url), Signer(secret)
        self.default_port = 443 if self.url.scheme == "https" else 80
        super().__init__(self.url.hostname or "", self.url.port or self.default_port)

    def connect(self) -> None:
        for address in (addresses := permitted_addresses(self.host)):
            try:
                self.sock = socket.create_connection((address, self.port), TIMEOUT_SECONDS / 2)
                break
            except OSError:
                if address == addresses[-1]:
                    raise
        self.sock.settimeout(TIMEOUT_SECONDS)
        self.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if self.url.scheme == "https":
            self.sock = tls_context().wrap_socket(self.sock, server_hostname=self.host)

    def deliver(self, message: Message) -> Answer:
        now = datetime.now(UTC)
        headers = {
            "Content-Type": "application/json",
            "User-Agent": "Flagdesk",
            "webhook-id": message.id,
            "webhook-timestamp": str(int(now.timestamp())),
            "webhook-signature": self.signer.sign(message.id, now, message.body),
        }
        target = (self.url.path or "/") + (f"?{self.url.query}" if self.url.query else "")
        try:
            self.request("POST", target, message.body, headers)
            status = self.read_status()
        except (OSError, HTTPException) as error:
            self.close()
            # What a receiver writes is never stored.
            return Answer(None, str(error)[:200] if isinstance(error, OSError) else "The answer is not HTTP")
        return Answer(status, f"HTTP {status}")

    def read_status(self) -> int:
        # The socket's own time-out would not end an answer that comes drop by drop.
        deadline = threading.Timer(TIMEOUT_SECONDS + 1, hang_up, [self.sock])
        deadline.start()
        try:
            with self.getresponse() as response:
                response.read(10_000)
                if not response.isclosed():
                    self.close()
                return response.status
        finally:
            deadline.cancel()


def hang_up(connection: socket.socket) -> None:
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


def send(url: str, secret: str, messages: Sequence[Message]) -> dict[str, Answer]:
    """Answers by message id. It stops early if the receiver is unavailable or slow."""
    lanes = [[each for each in messages if each.post_id % CONNECTIONS == n] for n in range(CONNECTIONS)]
    with ThreadPoolExecutor(CONNECTIONS) as threads:
        answers = threads.map(partial(send_in_order, url, secret), filter(None, lanes))
        return {name: answer for lane in answers for name, answer in lane.items()}


def send_in_order(url: str, secret: str, messages: Sequence[Message]) -> dict[str, Answer]:
    answers, end = {}, time.monotonic() + TURN_SECONDS
    with closing(Receiver(url, secret)) as receiver:
        for message in messages:
            answers[message.id] = answer = receiver.deliver(message)
            if answer.unavailable or time.monotonic() > end:
                break
    return answers
