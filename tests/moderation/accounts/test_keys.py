from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from moderation.accounts.keys import create_api_key, find_key
from moderation.accounts.models import ApiKey, AuditEntry, Scope
from moderation.accounts.refusals import Forbidden

pytestmark = pytest.mark.django_db


def create(*arguments):
    call_command("create_api_key", *arguments, stdout=(output := StringIO()))
    (token,) = output.getvalue().splitlines()
    return token


def test_the_command_prints_a_key_that_may_do_everything_in_its_source():
    key = find_key(create("forum"))
    assert (key.source, key.scopes) == ("forum", Scope.values)


def test_the_key_is_stored_nowhere():
    token = create("forum")
    assert token[4:-4] not in str([*ApiKey.objects.values(), *AuditEntry.objects.values()])


def test_options():
    key = find_key(create("reader", "--source", "forum", "--scopes", "read,score", "--per-minute", "5"))
    assert (key.source, key.scopes, key.per_minute) == ("forum", ["read", "score"], 5)


@pytest.mark.parametrize(
    "arguments", [[" "], ["a" * 101], ["a", "--scopes", "all"], ["a", "--per-minute", "0"]]
)
def test_bad_options_are_refused(arguments):
    with pytest.raises(CommandError):
        create(*arguments)
    assert not ApiKey.objects.exists()


def test_revoking():
    revoked, other = create("forum"), create("shop")
    call_command("revoke_api_key", "forum", stderr=StringIO())
    assert find_key(revoked) is None
    assert find_key(other)
    with pytest.raises(CommandError, match="No key"):
        call_command("revoke_api_key", "forum")


def test_only_admins_make_keys(moderator):
    with pytest.raises(Forbidden):
        create_api_key(moderator, ApiKey(name="forum", source="forum"))
