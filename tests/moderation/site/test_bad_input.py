"""Every page and form, given values that no browser would send."""

import re
from pathlib import Path

import pytest
from django.conf import settings
from django.db import transaction

from tests.fixtures.review import decide
from tests.fixtures.urls import every_path

NONSENSE = ["", "9" * 30, "nan", "²", "a\0b", "9999-12-31", "' OR \"<b>%s{0}" * 300]


def field_names():
    """The names that templates and views use, whichever page they belong to."""
    sources = [*Path(settings.ASSETS, "templates").rglob("*.html"), *settings.PACKAGE.rglob("*.py")]
    pattern = r"""(?:name="|(?:GET|POST)(?:\.get|\.getlist)?[(\[]")([a-z_]+)"|^    ([a-z_]+) = forms\."""
    found = (re.findall(pattern, path.read_text(encoding="utf-8"), re.MULTILINE) for path in sources)
    return {quoted or declared for names in found for quoted, declared in names}


@pytest.mark.parametrize("value", NONSENSE, ids=lambda value: ascii(value[:12]))
def test_nonsense_gets_an_answer_and_never_a_crash(admin, client_of, held_post, value):
    post = held_post(id=1)
    decide(admin, post)
    client, data = client_of(admin), dict.fromkeys(field_names(), value)
    client.raise_request_exception = False
    crashes = []
    for path in sorted(set(every_path()) - {"/logout/"}):
        for send in (client.get, client.post):
            with transaction.atomic():
                if send(path, data).status_code >= 500:
                    crashes.append((send.__name__, path))
                transaction.set_rollback(True)
    assert crashes == []


def test_an_id_too_large_for_the_database_is_no_crash(admin, client_of):
    client = client_of(admin)
    for path in set(every_path(10**30)) - set(every_path()):
        assert max(client.get(path).status_code, client.post(path).status_code) < 500, path


@pytest.mark.sqlite_only
def test_an_argument_that_is_not_unicode_gets_a_sentence(flagdesk):
    result = flagdesk("create_api_key", "caf\udce9", check=False)
    assert (result.returncode, result.stdout) == (1, "")
    assert result.stderr.startswith("flagdesk: 'caf\\udce9' cannot be written")
