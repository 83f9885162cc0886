import pytest
from playwright.sync_api import expect

from moderation.accounts.keys import find_key
from moderation.accounts.models import ApiKey, AuditEntry
from moderation.api.connections.urls import urlpatterns
from moderation.api.models import Delivery, Webhook
from moderation.jobs.sweep import work_off


@pytest.mark.parametrize("pattern", urlpatterns, ids=lambda pattern: str(pattern.pattern))
def test_only_admins(pattern, client, client_of, moderator, annotator):
    path = "/" + str(pattern.pattern).replace("<int:pk>", "1").replace("<int:delivery>", "1")
    assert client.post(path).status_code == 302
    assert client_of(moderator).post(path).status_code == client_of(annotator).post(path).status_code == 403


def test_a_key_is_shown_once_and_can_be_revoked(client_of, admin):
    client = client_of(admin)
    page = client.post("/connections/keys/new/", {"name": "forum", "scopes": ["read"], "per_minute": 9})
    key = find_key(token := page.context["token"])
    assert (key.source, key.scopes) == ("forum", ["read"])
    assert "no-store" in page["Cache-Control"]
    assert token not in client.get("/connections/").text
    client.post(f"/connections/keys/{key.pk}/revoke/")
    assert find_key(token) is None


def test_a_webhooks_life(client_of, admin, receiver, held_post, django_assert_max_num_queries):
    client, path = client_of(admin), f"/connections/webhooks/{receiver.webhook.pk}/"
    receiver.answer = lambda event: 500
    for _ in range(10):
        held_post()
    work_off()
    assert "Retrying" in client.get("/connections/").text
    with django_assert_max_num_queries(7):
        assert client.get(path).text.count("HTTP 500") == 10
    assert "did not get through" in client.post(path + "test/", follow=True).text

    receiver.answer = lambda event: 200
    client.post(f"{path}redeliver/{Delivery.objects.first().pk}/")
    work_off()
    assert len(client.get(path + "?status=delivered").context["page"].rows) == 1
    assert "9 events will be sent again" in client.post(path + "redeliver/", follow=True).text

    client.post(path + "edit/", {"url": receiver.url + "?token=hidden"})
    assert not Webhook.objects.get().active
    client.post(path + "delete/")
    assert not Webhook.objects.exists()
    assert "hidden" not in str(list(AuditEntry.objects.values()))


def test_a_new_key_works_in_the_reference_which_needs_no_other_host(page_of, admin, live_server):
    page, requests = page_of(admin), []
    page.on("request", lambda request: requests.append(request.url))
    page.get_by_role("link", name="API and webhooks").click()
    page.get_by_role("link", name="New key").click()
    page.get_by_label("Name").fill("forum")
    page.get_by_role("button", name="Create the key").click()
    token = page.get_by_label("API key").input_value()
    assert find_key(token) == ApiKey.objects.get()

    page.goto("/api/v1/docs")
    page.get_by_role("button", name="Authorize", exact=True).click()
    page.locator(".modal-ux input").fill(token)
    page.get_by_role("button", name="Apply credentials").click()
    page.get_by_role("button", name="Close").click()
    page.get_by_text("Submit a post").click()
    page.get_by_role("button", name="Try it out").click()
    page.get_by_role("button", name="Execute").click()
    expect(page.locator(".live-responses-table")).to_contain_text('"added"')
    assert all(url.startswith((live_server.url, "data:")) for url in requests)
