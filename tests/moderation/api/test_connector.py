"""Runs the example that docs/api.md gives."""

import runpy
import threading
from pathlib import Path

import pytest

from moderation.api.models import Delivery, Webhook, new_secret
from moderation.api.webhooks.actions import redeliver, send_test
from moderation.jobs.sweep import work_off
from moderation.posts.models import Post
from tests.fixtures.api import POLITE, RUDE
from tests.fixtures.review import claim, decide

EXAMPLE = Path(__file__).parents[3] / "docs/examples/connector.py"


@pytest.fixture
def forum(live_server, platform, settings):
    settings.WEBHOOK_ALLOW = ["127.0.0.1"]
    with runpy.run_path(EXAMPLE)["Forum"](
        live_server.url, platform.token, secret := new_secret(), 0
    ) as forum:
        Webhook.objects.create(url=f"http://127.0.0.1:{forum.server_port}/", secret=secret)
        threading.Thread(target=forum.serve_forever, args=[0.01]).start()
        yield forum
        forum.shutdown()


def test_submit_flag_decide_webhook_appeal_and_reversal(forum, moderator, make_user):
    forum.comment("1", "ann", POLITE)
    forum.comment("2", "bob", RUDE)
    assert not forum.shows("1")
    work_off()
    assert (forum.shows("1"), forum.shows("2")) == (True, False)

    post, other = Post.objects.get(external_id="2"), make_user("other")
    decide(moderator, post, "insult")
    work_off()
    assert not forum.shows("2")
    assert "Insult" in forum.notice_for_author("2")

    forum.appeal("2", "I was quoting a film.")
    assert claim(moderator) is None
    assert claim(other) == post.pk
    decide(other, post, "not_offensive")
    work_off()
    assert forum.shows("2")
    assert forum.latest["2"]["reversal"]

    webhook = Webhook.objects.get()
    redeliver(None, webhook, Delivery.objects.filter(entry__event__outcome="removed"))
    work_off()
    assert forum.shows("2")
    assert send_test(webhook).accepted
    assert send_test(Webhook(url=webhook.url)).status == 401
