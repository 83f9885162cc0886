"""`flagdesk up`, as a process."""

import json
import re
import shutil
import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.request import urlopen

import psutil
import pytest

from moderation.site.demo.posts import sample_records
from tests.fixtures.processes import wait_for

CHECKOUT = Path(__file__).parents[3]


def scored_demo(flagdesk):
    wait_for(lambda: not flagdesk.query("SELECT id FROM posts_post WHERE outcome = 'pending'"))
    wait_for(lambda: flagdesk.query("SELECT id FROM review_decision"))
    assert not flagdesk.query("SELECT id FROM posts_post WHERE hold_reason = 'failed'")
    return [json.loads(line) for line in flagdesk("export_labels").stdout.splitlines()]


@pytest.mark.sqlite_only
def test_the_first_start_needs_nothing_and_ctrl_c_stops_everything(flagdesk, tmp_path):
    # Without Redis on the PATH, one worker runs the jobs straight from the database.
    flagdesk.environment["PATH"] = str(tmp_path)
    site = flagdesk.up("--demo")
    invitation = site.stdout.readline().split()[-1]
    assert urlopen(f"{flagdesk.url}/health").status == 200
    assert "Create the admin" in urlopen(invitation).read().decode()
    assert urlopen(f"{flagdesk.url}/review/").url.endswith("/login/?next=/review/")
    assert (flagdesk.home / "secret_key").stat().st_mode & 0o077 == 0

    records = scored_demo(flagdesk)
    assert len(records) == len(sample_records())
    assert {record["language"] for record in records if record["outcome"] == "held"} >= {"en", "de"}

    children = psutil.Process(site.pid).children(recursive=True)
    site.send_signal(signal.SIGINT)
    assert site.wait(30) == 0
    assert psutil.wait_procs(children, timeout=10)[1] == []


@pytest.mark.sqlite_only
def test_a_port_in_use_is_named(flagdesk):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = flagdesk("up", "--port", taken.getsockname()[1], check=False)
    assert result.returncode
    assert "Choose another with --port" in result.stderr


@pytest.mark.sqlite_only
@pytest.mark.parametrize("route", ["wheel", "git"])
def test_an_installed_copy_runs_outside_the_checkout(flagdesk, tmp_path, route):
    pip = [sys.executable, "-m", "pip", "--quiet"]
    offline = ["--no-deps", "--no-build-isolation"]
    if route == "wheel":
        subprocess.run([*pip, "wheel", *offline, "--wheel-dir", tmp_path, CHECKOUT], check=True)
        (package,) = tmp_path.glob("*.whl")
    elif (CHECKOUT / ".git").exists() and shutil.which("git"):
        package = f"git+{CHECKOUT.as_uri()}"
    else:
        pytest.skip("This is no git checkout")
    target = tmp_path / "installed"
    subprocess.run([*pip, "install", *offline, "--no-compile", "--target", target, package], check=True)

    flagdesk.program, flagdesk.environment["PYTHONPATH"] = [str(target / "bin" / "flagdesk")], str(target)
    assert str(target) in flagdesk("findstatic", "site/base.css").stdout
    flagdesk.up("--demo")
    page = urlopen(f"{flagdesk.url}/login/").read().decode()
    files = re.findall(r'"(/static/[^"]+)"', page)
    assert len(files) > 3
    assert {urlopen(flagdesk.url + path).status for path in files} == {200}
    assert any(record["outcome"] == "held" for record in scored_demo(flagdesk))


@pytest.mark.sqlite_only
def test_help_explains_flagdesks_own_commands(flagdesk):
    overview = flagdesk().stdout
    assert re.search(r"^  up +Run the web server", overview, re.MULTILINE)
    assert "runserver" not in overview
