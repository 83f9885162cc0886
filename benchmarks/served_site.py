"""A throw-away site under `flagdesk up`, with an admin's session and its processes' CPU time."""

import os
import secrets
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urljoin

import psutil
import requests

MANAGE = Path(__file__).parents[1] / "manage.py"


@dataclass
class Site:
    url: str
    database: Path
    supervisor: psutil.Process
    session: requests.Session

    def call(self, method: str, path: str, headers: Any = None, **options: Any) -> requests.Response:
        # A new connection each time, as Label Studio gets.
        self.session.close()
        headers = {"X-CSRFToken": self.session.cookies.get("csrftoken", ""), **(headers or {})}
        response = self.session.request(method, urljoin(self.url, path), headers=headers, **options)
        response.raise_for_status()
        return response

    def cpu_seconds(self, command: str = "") -> float:
        """Of all processes, or of those that run this command."""
        processes = [self.supervisor, *self.supervisor.children(recursive=True)]
        return sum(sum(each.cpu_times()[:4]) for each in processes if command in ["", *each.cmdline()])

    def wait_until(self, query: str, pause: float) -> None:
        with closing(sqlite3.connect(self.database, timeout=60)) as database:
            while not database.execute(f"SELECT {query}").fetchone()[0]:
                time.sleep(pause)

    def wait_for_jobs(self, *queues: str) -> None:
        unfinished = f"status IN ('queued', 'running') AND queue IN ({str(list(queues))[1:-1]})"
        self.wait_until(f"NOT EXISTS (SELECT 1 FROM jobs_job WHERE {unfinished})", 0.05)

    def wait_for_scores(self) -> None:
        self.wait_until("NOT EXISTS (SELECT 1 FROM posts_post WHERE scoring_due_at IS NOT NULL)", 1)
        self.wait_until("NOT EXISTS (SELECT 1 FROM posts_outcomeevent WHERE NOT published)", 1)

    @contextmanager
    def scoring_paused(self) -> Iterator[None]:
        (worker,) = (child for child in self.supervisor.children() if child.cmdline()[-1] == "scoring")
        with closing(sqlite3.connect(self.database, timeout=60)) as database:
            # So that it does not stop in the middle of a write.
            database.execute("BEGIN IMMEDIATE")
            worker.suspend()
        try:
            yield
        finally:
            worker.resume()


@contextmanager
def running_site() -> Iterator[Site]:
    """Needs redis-server, without which scoring has no process of its own."""
    with tempfile.TemporaryDirectory() as home, requests.Session() as session:
        own = {"FLAGDESK_HOME": home, "FLAGDESK_STARTING_MODEL": "fast", "DATABASE_URL": "", "REDIS_URL": ""}
        command = [sys.executable, str(MANAGE), "up", "--port", "0"]
        with subprocess.Popen(command, env=os.environ | own, stdout=subprocess.PIPE, text=True) as child:
            try:
                assert child.stdout
                url, invitation = (child.stdout.readline().split()[-1] for _ in range(2))
                session.trust_env = False
                site = Site(url, Path(home, "flagdesk.sqlite3"), psutil.Process(child.pid), session)
                site.call("GET", invitation)
                passwords = dict.fromkeys(["password1", "password2"], secrets.token_hex())
                site.call("POST", invitation, data={"username": "admin", **passwords})
                wait_until_started(site)
                yield site
            finally:
                child.send_signal(signal.SIGINT)


def wait_until_started(site: Site) -> None:
    """Until the processes have loaded their code and models, and so are nearly idle."""
    site.wait_until("count(DISTINCT queue) = 4 FROM jobs_heartbeat", 1)
    before = 0.0
    while (now := site.cpu_seconds()) - before > 0.15:
        before = now
        time.sleep(3)
