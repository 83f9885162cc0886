"""A throw-away site, and clients that time its answers."""

import itertools
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import urlsplit

FLAGDESK = [sys.executable, str(Path(__file__).parents[1] / "manage.py")]


class Reply(NamedTuple):
    seconds: float
    # "full", "fast" or the status code of a refusal.
    kind: str


class Site:
    def __init__(self, home: Path) -> None:
        self.home = home
        self.environment = os.environ | {"FLAGDESK_HOME": str(home), "DATABASE_URL": "", "REDIS_URL": ""}
        self.environment.pop("OMP_NUM_THREADS", None)
        self.run("fetch_models")
        self.key = self.run("create_api_key", "benchmark").strip()

    def run(self, *arguments: str) -> str:
        return subprocess.check_output([*FLAGDESK, *arguments], env=self.environment, text=True)

    @contextmanager
    def up(self) -> Iterator[None]:
        command = [*FLAGDESK, "up", "--port", "0"]
        with subprocess.Popen(command, env=self.environment, stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout
            self.address, self.pid = urlsplit(process.stdout.readline().split()[-1]).netloc, process.pid
            try:
                yield
            finally:
                process.terminate()

    def cpu_seconds(self, pid: int = 0) -> float:
        """Of all the site's processes, as Linux counts it."""
        folder = Path("/proc", str(pid or self.pid))
        ticks = sum(map(int, (folder / "stat").read_text().rpartition(")")[2].split()[11:13]))
        children = (folder / "task" / folder.name / "children").read_text().split()
        return ticks / os.sysconf("SC_CLK_TCK") + sum(self.cpu_seconds(int(child)) for child in children)

    def call(self, path: str, body: object = None) -> Any:
        with closing(HTTPConnection(self.address)) as connection:
            headers = {"Authorization": f"Bearer {self.key}"}
            connection.request("POST" if body else "GET", path, json.dumps(body) if body else None, headers)
            response = connection.getresponse()
            assert response.status == 200, response.read()
            return json.load(response)

    def analyze(self, bodies: Sequence[bytes], clients: int, seconds: float) -> tuple[list[Reply], float]:
        """Each client sends its next request once it has an answer. Also returns the time that all took."""
        supply, start = itertools.cycle(bodies), time.perf_counter()

        def client(number: int) -> list[Reply]:
            replies = []
            with closing(HTTPConnection(self.address)) as connection:
                while (sent := time.perf_counter()) < start + seconds:
                    connection.request("POST", f"/v1alpha1/comments:analyze?key={self.key}", next(supply))
                    response = connection.getresponse()
                    tier = "fast" if "degraded" in json.load(response) else "full"
                    kind = tier if response.status == 200 else str(response.status)
                    replies.append(Reply(time.perf_counter() - sent, kind))
            return replies

        with ThreadPoolExecutor(clients) as threads:
            replies = list(itertools.chain.from_iterable(threads.map(client, range(clients))))
        return replies, time.perf_counter() - start


@contextmanager
def running_site() -> Iterator[Site]:
    with tempfile.TemporaryDirectory() as home, (site := Site(Path(home))).up():
        yield site
