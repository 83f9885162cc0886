"""Names are resolved by a stub, and requests go only to the tests' own receivers."""

import socket
import ssl
import subprocess
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from moderation.api.models import Webhook
from moderation.api.webhooks.actions import send_test
from moderation.api.webhooks.addresses import InternalAddress, permitted_addresses
from moderation.api.webhooks.forms import WebhookForm

PUBLIC = "93.184.215.14"
INTERNAL = """127.0.0.1 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.0.7 100.64.0.1 224.0.0.1
:: ::1 fe80::1 fd00::1 fec0::1 ff02::1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1::"""


@pytest.fixture
def resolve_to(monkeypatch):
    def stub(*addresses):
        found = [(0, 0, 0, "", (address, 0)) for address in addresses]
        monkeypatch.setattr(socket, "getaddrinfo", lambda *args, **options: found)

    return stub


@pytest.mark.parametrize("address", INTERNAL.split())
def test_internal_addresses_are_refused(resolve_to, address):
    resolve_to(address)
    with pytest.raises(InternalAddress):
        permitted_addresses("hook.example")
    resolve_to(address, PUBLIC)
    assert permitted_addresses("hook.example") == [PUBLIC]


@pytest.mark.parametrize(
    ("allowed", "expected"),
    [(["other.example", "10.0.0.0/8"], ["10.1.2.3"]), (["Hook.Example"], ["10.1.2.3", "192.168.1.1"])],
)
def test_the_operator_allows_networks_or_names(resolve_to, settings, allowed, expected):
    settings.WEBHOOK_ALLOW = allowed
    resolve_to("10.1.2.3", "192.168.1.1")
    assert permitted_addresses("hook.example") == expected


def test_the_guard_holds_when_connecting(receiver, settings):
    assert send_test(receiver.webhook).accepted
    settings.WEBHOOK_ALLOW = []
    assert "internal address" in send_test(receiver.webhook).text
    assert len(receiver.received) == 1


def test_a_name_is_resolved_once_for_check_and_connection(receiver, monkeypatch):
    asked, real = [], socket.getaddrinfo

    def resolve(host, *args, **options):
        asked.append(host)
        return real("127.0.0.1", *args, **options)

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    receiver.webhook.url = f"http://hook.example:{receiver.server_port}/in?token=1"
    assert send_test(receiver.webhook).accepted
    assert asked == ["hook.example", "127.0.0.1"]
    (request,) = receiver.received
    assert (request.headers["Host"], request.path) == (f"hook.example:{receiver.server_port}", "/in?token=1")


def test_https_checks_the_certificate_against_the_name(receiver, monkeypatch, tmp_path):
    command = "openssl req -x509 -newkey ed25519 -nodes -keyout key -out cert -subj /CN=localhost"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    own = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    own.load_cert_chain(tmp_path / "cert", tmp_path / "key")
    receiver.socket = own.wrap_socket(receiver.socket, server_side=True)

    def answer(host):
        return send_test(Webhook(url=f"https://{host}:{receiver.server_port}/"))

    assert "CERTIFICATE_VERIFY_FAILED" in answer("localhost").text
    trusting = ssl.create_default_context(cafile=tmp_path / "cert")
    monkeypatch.setattr("moderation.api.webhooks.sending.tls_context", lambda: trusting)
    assert answer("localhost").accepted
    assert "CERTIFICATE_VERIFY_FAILED" in answer("127.0.0.1").text


def test_redirects_are_not_followed(make_receiver):
    target = make_receiver()
    answer = send_test(make_receiver(answer=lambda event: 307, location=target.url).webhook)
    assert (answer.status, answer.accepted, target.received) == (307, False, [])


@pytest.mark.parametrize(
    "url",
    [
        "ftp://a.example",
        "http://",
        "http://me:pw@a.example",
        "http://a.example:99999",
        "http://[::1",
        "http://a/b c",
    ],
)
def test_malformed_addresses(resolve_to, url):
    resolve_to(PUBLIC)
    assert "url" in WebhookForm({"url": url}).errors


@pytest.mark.django_db
def test_the_command_checks_the_address_and_prints_the_secret(settings):
    with pytest.raises(CommandError, match="FLAGDESK_WEBHOOK_ALLOW"):
        call_command("add_webhook", "http://127.0.0.1:9000/")
    settings.WEBHOOK_ALLOW = ["127.0.0.1"]
    call_command("add_webhook", "http://127.0.0.1:9000/", stdout=(output := StringIO()))
    assert output.getvalue() == Webhook.objects.get(active=True).secret + "\n"
