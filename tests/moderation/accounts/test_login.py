import time
from datetime import timedelta

import pyotp
from django.db.models import F
from django.test import Client

from moderation.accounts import actions
from moderation.accounts.login.throttle import LIMITS
from moderation.accounts.models import LoginAttempt
from tests.fixtures.site import PASSWORD


def log_in(client, password=PASSWORD, username="moderator", **headers):
    return client.post("/login/?next=/posts/", {"username": username, "password": password}, **headers)


def is_in(client):
    return client.get("/settings/").status_code == 200


def turn_on_codes(client):
    codes = pyotp.TOTP(client.get("/settings/two-step/").context["secret"])
    client.post("/settings/two-step/", {"password": PASSWORD, "code": codes.now()})
    return codes


def test_guessing_is_stopped_for_a_while_but_the_person_gets_in_from_elsewhere(moderator, client):
    for _ in range(LIMITS["both"]):
        assert "is wrong" in log_in(client, "guess", "MODERATOR").text
    assert log_in(client).status_code == 429
    assert log_in(Client(), REMOTE_ADDR="127.0.0.2").url == "/posts/"
    LoginAttempt.objects.update(at=F("at") - timedelta(minutes=16))
    assert log_in(client).url == "/posts/"


def test_changing_addresses_does_not_allow_endless_guesses(moderator, client, settings):
    settings.BEHIND_TLS_PROXY = True
    answers = [log_in(client, "guess", HTTP_X_FORWARDED_FOR=f"127.0.1.{number}") for number in range(52)]
    assert [answer.status_code for answer in answers] == [200] * LIMITS["by_name"] + [429] * 2


def test_a_made_up_forwarding_header_changes_nothing(moderator, client):
    answers = [log_in(client, "guess", HTTP_X_FORWARDED_FOR=f"127.0.1.{number}") for number in range(11)]
    assert answers[-1].status_code == 429


def test_changing_the_password_ends_the_other_sessions(moderator, client_of):
    here, elsewhere = client_of(moderator), client_of(moderator)
    new = "a much better password"
    here.post("/settings/password/", {"old_password": PASSWORD, "new_password1": new, "new_password2": new})
    assert (is_in(here), is_in(elsewhere)) == (True, False)


def test_with_codes_on_the_password_is_not_enough_and_a_code_works_once(moderator, client_of):
    code = turn_on_codes(client_of(moderator)).at(time.time() + 30)
    first, second = Client(), Client()
    for client in (first, second):
        assert log_in(client).url == "/login/code/"
        assert not is_in(client)
    assert first.post("/login/code/", {"code": f"{code[:3]} {code[3:]}"}).url == "/posts/"
    second.post("/login/code/", {"code": code})
    assert (is_in(first), is_in(second)) == (True, False)


def test_codes_cannot_be_guessed_by_logging_in_again(moderator, client_of, client):
    turn_on_codes(client_of(moderator))
    for _ in range(LIMITS["both"]):
        log_in(client)
        client.post("/login/code/", {"code": "wrong"})
    assert client.post("/login/code/", {"code": "wrong"}).status_code == 429


def test_turning_codes_off_needs_the_password(moderator, client_of):
    client = client_of(moderator)
    turn_on_codes(client)
    client.post("/settings/two-step/", {"password": "guess"})
    assert log_in(Client()).url == "/login/code/"
    client.post("/settings/two-step/", {"password": PASSWORD})
    assert log_in(Client()).url == "/posts/"


def test_a_new_link_helps_someone_who_lost_their_phone(admin, moderator, client_of, client):
    turn_on_codes(client_of(moderator))
    client.post(
        actions.reset_password(admin, moderator), {"new_password1": PASSWORD, "new_password2": PASSWORD}
    )
    assert log_in(Client()).url == "/posts/"
