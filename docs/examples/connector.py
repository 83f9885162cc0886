"""A tiny forum that shows a comment only once Flagdesk allows it. Needs `pip install standardwebhooks`."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.request import Request, urlopen

from standardwebhooks.webhooks import Webhook, WebhookVerificationError


class Forum(ThreadingHTTPServer):
    """`serve_forever()` receives the webhooks."""

    def __init__(self, flagdesk: str, key: str, secret: str, port: int) -> None:
        super().__init__(("127.0.0.1", port), Receiver)
        self.flagdesk, self.key, self.webhook = flagdesk, key, Webhook(secret)
        self.latest: dict[str, dict] = {}  # By comment id. A real forum keeps this in its database.
        self.lock = threading.Lock()

    def call(self, path: str, **body: str) -> dict:
        headers = {"Authorization": f"Bearer {self.key}", "Content-Type": "application/json"}
        with urlopen(Request(f"{self.flagdesk}/api/v1/{path}", json.dumps(body).encode(), headers)) as answer:
            return json.load(answer)

    def comment(self, comment_id: str, author: str, text: str) -> None:
        self.call("posts", id=comment_id, author=author, text=text)

    def appeal(self, comment_id: str, reasons: str) -> None:
        self.call("appeals", post_id=comment_id, text=reasons)

    def hear(self, change: dict) -> None:
        with self.lock:
            # Events can come twice, and out of order.
            if change["sequence"] > self.latest.get(change["post_id"], {}).get("sequence", 0):
                self.latest[change["post_id"]] = change

    def shows(self, comment_id: str) -> bool:
        return self.latest.get(comment_id, {}).get("outcome") in ("cleared", "kept")

    def notice_for_author(self, comment_id: str) -> str:
        statement = self.latest.get(comment_id, {}).get("statement")
        return statement["text"] if statement else ""


class Receiver(BaseHTTPRequestHandler):
    server: Forum

    def do_POST(self) -> None:
        body = self.rfile.read(int(self.headers["Content-Length"]))
        try:
            event = self.server.webhook.verify(body, dict(self.headers))
        except WebhookVerificationError:
            self.send_error(401)
            return
        if event["type"].startswith("post."):
            self.server.hear(event["data"])
        self.send_response(204)
        self.end_headers()
