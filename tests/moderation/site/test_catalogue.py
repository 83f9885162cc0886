"""The German catalogue agrees with the source and with its compiled file."""

import subprocess

from django.conf import settings

from tests.fixtures.servers import program

CATALOGUE = settings.PACKAGE / "locale/de/LC_MESSAGES/django.po"


def gettext_tool(name, *arguments):
    result = subprocess.run([program(name), *arguments], capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_placeholders_match_and_the_compiled_file_is_current(tmp_path):
    gettext_tool("msgfmt", "--check-format", "--output-file", tmp_path / "django.mo", CATALOGUE)
    fresh, shipped = (
        gettext_tool("msgunfmt", folder / "django.mo") for folder in (tmp_path, CATALOGUE.parent)
    )
    assert set(fresh.split("\n\n")) == set(shipped.split("\n\n"))
