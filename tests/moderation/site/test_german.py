"""The site as a German reader meets it."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import translation

from moderation.accounts.models import User
from moderation.jobs.sweep import work_off
from moderation.posts.imports.actions import start_import
from moderation.posts.policy import GUIDELINES, current_policy
from moderation.review.templatetags.figures import share
from moderation.site.template_tags import percent
from tests.fixtures.imports import upload
from tests.fixtures.review import decide
from tests.fixtures.urls import every_path


@pytest.fixture
def german(admin, client_of):
    User.objects.filter(pk=admin.pk).update(language="de")
    return client_of(admin)


@pytest.mark.parametrize(
    ("chosen", "browser", "shown"),
    [("", "de-AT,en;q=0.5", "de"), ("", "fr", "en"), ("en", "de", "en"), ("de", "en", "de")],
)
def test_a_persons_choice_comes_before_their_browsers(annotator, client_of, chosen, browser, shown):
    choices = {"language": chosen, "blur": "nothing", "theme": "system"}
    page = client_of(annotator).post("/settings/", choices, follow=True, headers={"Accept-Language": browser})
    assert f'<html lang="{shown}"' in page.text
    assert {"en": "Your settings are saved.", "de": "Ihre Einstellungen sind gespeichert."}[
        shown
    ] in page.text


def test_every_page_renders_and_keeps_numbers_for_machines_plain(german, admin, held_post):
    decide(admin, held_post(id=1))
    held_post(id=1234, score=0.875)
    for path in {*every_path(), *every_path(1234)}:
        answer = german.get(path)
        assert answer.status_code < 500, path
        if answer.get("Content-Type", "").startswith("text/html") and not answer.streaming:
            assert '<html lang="en"' not in answer.text or path.startswith("/api/"), path
            for value in re.findall(
                r' (?:value|min|max|step|style|href|action|hx-\w+)="([^"]*)"', answer.text
            ):
                assert not re.search("\\d,\\d|1\\.234|\\d\u00a0%", value), (path, value)


def test_programs_get_english(platform):
    platform.submit("1")
    answer = platform.post("/api/v1/appeals", {"post_id": "1"}, headers={"Accept-Language": "de"})
    assert "This post has not been removed" in answer.text


def test_a_file_is_refused_in_the_readers_language(german):
    page = german.post("/imports/", {"file": SimpleUploadedFile("posts.csv", b"%PDF-1.7")})
    assert "Die Datei ist ein PDF. Speichern Sie" in page.text


def test_a_job_speaks_the_language_of_whoever_started_it(db):
    entry = upload(f"id,text,label\n1,Gut,NOT\n2,{'a' * 100_001},NOT\n3,Auch gut,Geheimnis\n")
    with translation.override("de"):
        start_import(None, entry)
    work_off(["general"])
    too_long, unknown = entry.problems.order_by("row").values_list("reason", flat=True)
    assert too_long == "Der Text hat 100.001 Zeichen, erlaubt sind 100.000."
    assert unknown.startswith("Das Label ist unbekannt.")


def test_shipped_words_stay_translatable_until_an_admin_edits_them(german):
    current_policy()
    context = german.get("/policy/").context
    forms = [context["form"], context["categories"].management_form, *context["categories"]]
    data = {field.html_name: field.value() for form in forms for field in form if field.value() is not None}
    assert (data["form-1-name"], data["guidelines"][:14]) == ("Beleidigung", "Beurteilen Sie")

    changes = {
        "form-1-head_start": 7,
        "form-2-name": "Hass",
        "guidelines": data["guidelines"].replace("\n", "\r\n"),
    }
    assert german.post("/policy/", data | changes).status_code == 302
    policy = current_policy()
    assert policy.guidelines == GUIDELINES
    assert [category.name for category in policy.categories.values()] == [
        "Profanity",
        "Insult",
        "Hass",
        "Threat",
    ]


def test_the_audit_log_names_actions_and_dates_in_german(german, admin, held_post):
    decide(admin, held_post(id=1234))
    row = r"\d\d\.\d\d\.\d{4} .*Über Beitrag entschieden.*Beitrag 1234"
    assert re.search(row, german.get("/audit/", {"action": "decide"}).text, re.DOTALL)


def test_shares_are_written_the_german_way():
    with translation.override("de"):
        assert (percent(0.9), share(0.125)) == ("90\u00a0%", "12,5\u00a0%")
    assert (percent(0.9), share(0.125)) == ("90%", "12.5%")
