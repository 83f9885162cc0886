from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from django.test import Client, RequestFactory
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart

from moderation.files.limits import MAX_UPLOAD_BYTES, MB
from moderation.posts.models import Import
from moderation.site.server import Application

TOKEN = "t" * 32


class Unread:
    def read(self, *size):
        raise AssertionError("The request was read")

    readline = read


def announce(client, path, size):
    return client.post(path, {}, CONTENT_LENGTH=str(size), **{"wsgi.input": Unread()})


@pytest.mark.parametrize(
    "path", ["/imports/", "/assignments/votes/", "/lexicon/en/import/", "/lexicon/en/grow/"]
)
def test_an_upload_over_the_limit_is_refused_unread(admin, client_of, path):
    response = announce(client_of(admin), path, 2 * MAX_UPLOAD_BYTES)
    assert (response.status_code, "The limit is 1024 MB" in response.text) == (400, True)


@pytest.mark.parametrize("path", ["/login/", "/imports/", "/nowhere"])
def test_only_an_admin_may_send_a_large_one(moderator, client_of, path):
    for client in (Client(), client_of(moderator)):
        assert announce(client, path, 11 * MB).status_code == 403


@pytest.fixture
def send_chunked(admin, client_of, settings):
    settings.DATA_UPLOAD_MAX_MEMORY_SIZE = 1000

    def send(content):
        body = encode_multipart(BOUNDARY, {"file": SimpleUploadedFile("posts.txt", content)})
        environ = RequestFactory().generic("POST", "/imports/").environ | {
            "wsgi.input": BytesIO(body),
            "CONTENT_TYPE": MULTIPART_CONTENT,
            "HTTP_TRANSFER_ENCODING": "chunked",
            "HTTP_COOKIE": f"sessionid={client_of(admin).cookies['sessionid'].value}; csrftoken={TOKEN}",
            "HTTP_X_CSRFTOKEN": TOKEN,
        }
        return Application()(environ, lambda status, headers: None).status_code

    # As Django's own test client does, so that the test's transaction survives a request.
    for signal in (request_started, request_finished):
        signal.disconnect(close_old_connections)
    yield send
    for signal in (request_started, request_finished):
        signal.connect(close_old_connections)


def test_a_chunked_upload_arrives_whole(send_chunked):
    content = b"A post\n" * 5000
    assert send_chunked(content) == 302
    assert (Import.folder() / Import.objects.get().upload).read_bytes() == content


def test_a_chunked_upload_over_the_limit_is_refused_and_not_cut(send_chunked, monkeypatch):
    monkeypatch.setattr("moderation.site.server.MAX_REQUEST_BYTES", 2000)
    assert send_chunked(b"A post\n" * 5000) == 400
    assert not Import.objects.exists()
