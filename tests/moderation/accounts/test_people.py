from datetime import timedelta

import pytest
from django.utils import timezone

from moderation.accounts import actions
from moderation.accounts.models import Invitation, Role, User
from moderation.accounts.refusals import Forbidden, Refusal
from tests.fixtures.site import PASSWORD

NEW_PASSWORD = {"new_password1": "another long password", "new_password2": "another long password"}


def test_the_first_admins_link_works_once(db, client):
    link = actions.invite_first_admin()
    client.post(link, {"username": "owner", "password1": PASSWORD, "password2": PASSWORD})
    assert User.objects.get().is_admin
    assert client.get("/people/").status_code == 200
    assert client.get(link).status_code == 403
    assert actions.invite_first_admin() is None


def test_an_added_person_sets_their_own_password(admin, client_of, client):
    link = client_of(admin).post("/people/", {"username": "night-shift", "role": 1}).context["link"]
    assert not client.login(username="night-shift", password="")
    client.post(link, NEW_PASSWORD)
    assert client.login(username="Night-Shift", password=NEW_PASSWORD["new_password1"])
    assert User.objects.get(username="night-shift").role == Role.ANNOTATOR


def test_a_link_expires(admin, moderator, client):
    link = actions.reset_password(admin, moderator)
    Invitation.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert client.post(link, NEW_PASSWORD).status_code == 403


def test_a_disabled_person_is_out_at_once(admin, moderator, client_of):
    client, link = client_of(moderator), actions.reset_password(admin, moderator)
    actions.change_person(admin, moderator, Role.MODERATOR, active=False)
    assert client.get("/review/").url.startswith("/login/")
    assert client.get(link).status_code == 403


def test_the_last_admin_stays(admin):
    with pytest.raises(Refusal, match="one active admin"):
        actions.change_person(admin, admin, Role.MODERATOR, active=True)


def test_a_moderator_cannot_raise_their_role(moderator):
    with pytest.raises(Forbidden):
        actions.change_person(moderator, moderator, Role.ADMIN, active=True)


def test_the_audit_log_says_who_did_what(admin, moderator, client_of):
    actions.change_person(admin, moderator, Role.ANNOTATOR, active=True)
    actions.change_password(moderator, PASSWORD)
    (entry,) = client_of(admin).get("/audit/", {"person": "admin"}).context["page"].rows
    assert (entry.action, entry.subject, entry.details["role"]) == ("change_person", "moderator", "annotator")
