"""The files that operators copy, run with real servers on loopback."""

import re
import shlex
import ssl
import subprocess
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import HTTPSHandler, build_opener, urlopen

import pytest
import yaml
from playwright.sync_api import expect

from moderation.site.address import listening_host
from tests.fixtures.processes import wait_for
from tests.fixtures.servers import free_port, listens, program
from tests.fixtures.site import PASSWORD

CHECKOUT = Path(__file__).parents[3]
pytestmark = pytest.mark.sqlite_only


def test_the_compose_files_commands_make_a_working_site(flagdesk, postgres_server, redis_server, tmp_path):
    port = free_port()
    text = (CHECKOUT / "docker-compose.yml").read_text()
    text = re.sub(r"\$\{\w+:[-?][^}]*\}", '""', text)
    text = text.replace("postgresql://flagdesk@postgres:5432/flagdesk", postgres_server.url)
    text = text.replace("redis://redis:6379", redis_server.url)
    services = yaml.safe_load(re.sub(r"(0\.0\.0\.0|127\.0\.0\.1):8000", f"127.0.0.1:{port}", text))[
        "services"
    ]
    flagdesk.environment |= services["web"]["environment"]
    flagdesk(*services.pop("migrate")["command"])
    ours = [service for service in services.values() if "build" in service]
    for service in [*ours, services["scoring"]]:
        flagdesk.start(*service["command"])

    (tmp_path / "posts.txt").write_text("You stupid idiot\nHave a nice day\n")
    flagdesk("import_posts", tmp_path / "posts.txt")
    wait_for(lambda: '"pending"' not in flagdesk("export_labels").stdout, pause=2)
    wait_for(lambda: listens(port))
    assert urlopen(f"http://127.0.0.1:{port}/ready").status == 200
    checks = [service["healthcheck"]["test"][2:] for service in ours if service["command"][0] == "worker"]
    assert {check[-1] for check in checks} == {"scoring", "general", "webhooks", "training"}
    for check in checks:
        wait_for(lambda check=check: flagdesk(*check, check=False).returncode == 0, pause=2)


@pytest.fixture
def nginx(tmp_path):
    """Starts the example with a certificate of its own, and with every file in the test's folder."""
    processes = []

    def start(outer_port, inner_port):
        keys = ["-keyout", tmp_path / "privkey.pem", "-out", tmp_path / "fullchain.pem"]
        certificate = shlex.split("req -x509 -nodes -newkey rsa:2048 -subj /CN=localhost")
        subprocess.run([program("openssl"), *certificate, *keys], check=True, capture_output=True)
        site = (CHECKOUT / "deploy" / "nginx.conf").read_text()
        site = re.sub("/etc/ssl/flagdesk|/var/log/nginx", str(tmp_path), site)
        site = site.replace("443", f"127.0.0.1:{outer_port}").replace(":8000", f":{inner_port}")
        folders = "".join(
            f"{kind}_temp_path scratch;" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        whole = f"daemon off; pid nginx.pid; events {{}} http {{ access_log off; {folders}\n{site} }}"
        (tmp_path / "nginx.conf").write_text(whole)
        options = ["-p", tmp_path, "-c", "nginx.conf", "-e", tmp_path / "error.log"]
        processes.append(subprocess.Popen([program("nginx"), *options]))
        wait_for(lambda: listens(outer_port))

    yield start
    for process in processes:
        process.terminate()
        process.wait()


def test_the_systemd_unit_works_behind_the_proxy_and_no_log_has_a_key(
    flagdesk, nginx, open_page, tmp_path, capfd
):
    outer_port, inner_port = free_port(), free_port()
    address = flagdesk.environment["FLAGDESK_PUBLIC_URL"] = f"https://localhost:{outer_port}"
    assert "no issues" in flagdesk("check", "--deploy", "--fail-level", "WARNING").stdout
    unit = (CHECKOUT / "deploy" / "flagdesk.service").read_text()
    flagdesk.start(*re.search("ExecStart=(.*)", unit)[1].replace("8000", str(inner_port)).split()[1:])
    nginx(outer_port, inner_port)
    wait_for(lambda: listens(inner_port))

    link = flagdesk("invite", "owner", "--role", "admin").stdout.strip()
    page = open_page(address, ignore_https_errors=True)
    page.goto(link)
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.get_by_role("button", name="Save and log in").click()
    expect(page.get_by_role("heading", name="The queue is empty")).to_be_visible()
    assert all(cookie["secure"] for cookie in page.context.cookies())

    key = flagdesk("create_api_key", "forum").stdout.strip()
    opener = build_opener(HTTPSHandler(context=ssl._create_unverified_context()))
    with pytest.raises(HTTPError, match="400"):
        opener.open(f"{address}/v1alpha1/comments:analyze?key={key}", b"{}")
    # nginx writes its line after it has answered.
    wait_for(lambda: "comments:analyze" in (tmp_path / "flagdesk.log").read_text())
    logs = "".join(path.read_text() for path in tmp_path.glob("*.log")) + capfd.readouterr().err
    assert key not in logs
    assert link.split("/")[-2] not in logs


@pytest.mark.parametrize(
    ("url", "host"),
    [
        ("", "127.0.0.1"),
        ("https://flagdesk.example.org:8000", "127.0.0.1"),
        ("http://flagdesk.example.org", "127.0.0.1"),
        ("http://localhost:8000", "127.0.0.1"),
        ("http://flagdesk.example.org:8000", "0.0.0.0"),
    ],
)
def test_only_an_address_without_a_proxy_opens_the_port(url, host):
    assert listening_host(url, 8000) == host


def test_a_public_url_with_a_path_is_explained(flagdesk):
    flagdesk.environment["FLAGDESK_PUBLIC_URL"] = "flagdesk.example.org/moderation"
    assert flagdesk("check", check=False).stderr.startswith("flagdesk: Write FLAGDESK_PUBLIC_URL")
