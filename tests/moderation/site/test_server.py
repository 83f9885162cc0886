import json
import logging
import socket
import subprocess
import sys
from http.client import HTTPConnection

import pytest

from moderation.site.server import without_query
from tests.fixtures.api import RUDE
from tests.fixtures.processes import MANAGE


@pytest.mark.sqlite_only
def test_a_chunked_body_is_read_and_a_malformed_request_is_not_logged(flagdesk):
    key = flagdesk("create_api_key", "forum").stdout.strip()
    path = f"/v1alpha1/comments:analyze?key={key}"
    body = {"comment": {"text": RUDE}, "requestedAttributes": {"TOXICITY": {}}, "doNotStore": True}
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address, descriptor = listener.getsockname(), listener.fileno()
        server = subprocess.Popen(
            [sys.executable, MANAGE, "web", "--bind", f"fd://{descriptor}"],
            env=flagdesk.environment,
            pass_fds=[descriptor],
            stderr=subprocess.PIPE,
            text=True,
        )
    try:
        connection = HTTPConnection(*address, timeout=120)
        connection.request("POST", path, iter([json.dumps(body).encode()]))
        assert "TOXICITY" in json.load(connection.getresponse())["attributeScores"]
        connection.close()
        for line in (f"POST {path}", RUDE):
            with socket.create_connection(address) as raw:
                raw.sendall(f"{line}\r\n\r\n".encode())
                assert b" 400 " in raw.recv(100)
    finally:
        server.terminate()
        _, log = server.communicate(timeout=60)
    assert key not in log
    assert "stupid" not in log


def test_the_log_of_a_failed_request_leaves_out_its_query():
    record = logging.makeLogRecord({"msg": "Error handling request %s", "args": ("/analyze?key=fdk_1",)})
    assert without_query(record)
    assert record.getMessage() == "Error handling request /analyze"
