"""Every address, as a stranger and as each role. What is not listed here is for admins."""

import re

import pytest
from django.test import Client

from moderation.accounts.models import AuditEntry, Role
from tests.fixtures.urls import every_path

# These answer for themselves: they need a key, a token or a password, or hold nothing private.
PUBLIC = r"/(health|ready|metrics|login/.*|logout/|join/.*|api/.*|v1/.*|v1alpha1/.*|\$discovery/.*)"
ANNOTATORS = r"/(|settings/.*|vote/.*|encoders/banner/)"
MODERATORS = r"/(review|posts|batches|disputes|appeals|lexicon/propose)/.*"


def lowest_role(path):
    if re.fullmatch(ANNOTATORS, path):
        return Role.ANNOTATOR
    return Role.MODERATOR if re.fullmatch(MODERATORS, path) else Role.ADMIN


def private_paths():
    return [path for path in every_path() if not re.fullmatch(PUBLIC, path)]


def test_strangers_are_sent_to_the_log_in_page(db, client):
    for path in private_paths():
        for answer in (client.get(path), client.post(path)):
            assert (answer.status_code, answer.url.split("?")[0]) == (302, "/login/"), path


def test_what_is_public_shows_and_changes_nothing(held_post, client):
    held_post("Unmistakable words", external_id="1")
    for path in set(every_path()) - set(private_paths()):
        for method in ("GET", "POST", "PUT", "DELETE"):
            answer = client.generic(method, path, "{}", "application/json")
            assert answer.status_code < 500, path
            assert "Unmistakable" not in answer.text, path
    assert not AuditEntry.objects.exists()


@pytest.mark.parametrize("role", Role)
def test_each_role_gets_exactly_its_pages(make_user, client_of, role):
    client = client_of(make_user("someone", role))
    for path in private_paths():
        # Nothing has this id, so that a permitted request finds nothing to change.
        path = path.replace("/1/", "/987654/")
        refused = role < lowest_role(path)
        assert (client.get(path).status_code == 403) == refused, path
        if refused:
            assert client.post(path).status_code == 403, path


def test_no_page_takes_a_form_from_another_site(admin):
    client = Client(enforce_csrf_checks=True)
    client.force_login(admin)
    for path in private_paths():
        assert client.post(path).status_code == 403, path


def test_no_page_allows_or_has_inline_script(admin, client_of, held_post):
    held_post()
    client = client_of(admin)
    for path in every_path():
        answer = client.get(path)
        policy = answer.headers["Content-Security-Policy"]
        assert "default-src 'self'" in policy, path
        assert "script-src" not in policy, path
        if not answer.streaming:
            assert not re.search(r"<script(?![^>]*(src=|application/json))|\son[a-z]+=\"", answer.text), path


def test_an_address_with_nul_is_refused(admin, client_of):
    assert client_of(admin).get("/audit/?person=%00").status_code == 400
