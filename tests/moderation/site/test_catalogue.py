"""The German catalogue agrees with the source and with its compiled file."""

import re
import shutil
import subprocess

from django.conf import settings
from django.core.management import call_command

from moderation.accounts.audit_titles import ACTIONS
from moderation.site.management.commands.makemessages import SOURCES
from tests.fixtures.servers import program

CATALOGUE = settings.PACKAGE / "locale/de/LC_MESSAGES/django.po"


def gettext_tool(name, *arguments):
    result = subprocess.run([program(name), *arguments], capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_every_marked_string_has_its_german(tmp_path, monkeypatch, settings):
    large = shutil.ignore_patterns("*.safetensors", "__pycache__")
    for folder in SOURCES:
        shutil.copytree(settings.ASSETS / folder, tmp_path / folder, ignore=large)
    monkeypatch.chdir(tmp_path)
    settings.LOCALE_PATHS = [tmp_path / "moderation/locale"]
    program("xgettext")
    call_command("makemessages", "--locale", "de", verbosity=0)
    updated = tmp_path / CATALOGUE.relative_to(settings.ASSETS)
    assert gettext_tool("msgattrib", "--untranslated", updated) == ""
    assert gettext_tool("msgattrib", "--only-fuzzy", updated) == ""


def test_every_audited_action_has_a_title():
    source = "".join(path.read_text(encoding="utf-8") for path in settings.PACKAGE.rglob("*.py"))
    names = set(re.findall(r'\baudit\(\s*[\w.]+,\s*"(\w+)"', source))
    assert "decide" in names
    assert names - ACTIONS.keys() == set()


def test_placeholders_match_and_the_compiled_file_is_current(tmp_path):
    gettext_tool("msgfmt", "--check-format", "--output-file", tmp_path / "django.mo", CATALOGUE)
    fresh, shipped = (
        gettext_tool("msgunfmt", folder / "django.mo") for folder in (tmp_path, CATALOGUE.parent)
    )
    assert set(fresh.split("\n\n")) == set(shipped.split("\n\n"))
