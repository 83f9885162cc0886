import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.utils import timezone

from lexicon.terms import Term
from moderation.curation import models
from moderation.curation.current import current_version, terms_by_key
from moderation.insights.lexicon import drafts
from moderation.jobs.sweep import work_off
from moderation.posts.models import Post

PAGES = [
    "en/",
    "de/term/?text=idiot",
    "en/proposals/",
    "en/grow/",
    "fr/import/",
    "en/export/",
    "en/versions/",
]


@pytest.fixture
def client(admin, client_of):
    current_version()
    return client_of(admin)


def row(key, **edits):
    term = models.Term.objects.get(language="en", key=key)
    shown = {"score": term.score, "mode": term.mode, "always_flag": term.always_flag}
    initial = {f"initial-{term.pk}-{name}": value for name, value in shown.items()}
    return {
        "row": term.pk,
        **initial,
        **{f"{term.pk}-{name}": value for name, value in (shown | edits).items()},
    }


def save(client, response):
    """Follows an edit to its preview and saves it. Returns the terms that changed."""
    before = terms_by_key("en")
    assert client.get(response.url).status_code == 200
    client.post(response.url + "save/")
    after = terms_by_key("en")
    return {key: after.get(key) for key in before.keys() | after.keys() if before.get(key) != after.get(key)}


def test_the_pages_are_for_admins(client, client_of, moderator):
    other = client_of(moderator)
    for page in PAGES:
        assert (client.get(f"/lexicon/{page}").status_code, other.get(f"/lexicon/{page}").status_code) == (
            200,
            403,
        )


def test_search_and_sort(client, save_terms, django_assert_max_num_queries):
    save_terms(Term("Föpdoodle", 0.1), Term("foepdoodle king", 0.9))
    with django_assert_max_num_queries(20):
        page = client.get("/lexicon/en/", {"q": "FÖPD", "sort": "-score"}).context["page"]
    assert [term.text for term in page.rows] == ["foepdoodle king", "Föpdoodle"]
    for query in ({"q": "x" * 201}, {"sort": "id"}, {"sort": "-upheld", "page": "9" * 30}, {"q": "%"}):
        assert client.get("/lexicon/en/", query).status_code == 200


def test_only_edited_rows_change(client):
    first, second = row("idiot", score=0.1, mode="exact"), row("moron")
    response = client.post("/lexicon/en/edit/", first | second | {"row": [first["row"], second["row"]]})
    assert save(client, response) == {"idiot": Term("idiot", 0.1, "exact")}
    assert client.post("/lexicon/en/edit/", first).status_code == 409


@pytest.mark.parametrize("score", ["nan", "2", "", "x"])
def test_a_bad_score_is_refused(client, score):
    assert client.post("/lexicon/en/edit/", row("idiot", score=score)).status_code == 400


def test_bulk_edits_take_the_ticked_or_all_found_terms(client, save_terms):
    save_terms(Term("fopdoodle"), Term("fopdoodle king"))
    response = client.post("/lexicon/en/edit/", {"bulk": "flag", "term": row("fopdoodle")["row"]})
    assert save(client, response) == {"fopdoodle": Term("fopdoodle", always_flag=True)}
    response = client.post("/lexicon/en/edit/?q=fopd", {"bulk": "remove", "everything": "on"})
    assert save(client, response) == {"fopdoodle": None, "fopdoodle king": None}


def test_renaming_a_term_never_overwrites_another(client):
    fields = {"score": 0.5, "mode": "forms", "exceptions": "idiot savant\r\n"}
    assert (
        b"a term already" in client.post("/lexicon/en/term/?text=idiot", fields | {"text": "Moron"}).content
    )
    response = client.post("/lexicon/en/term/?text=idiot", fields | {"text": "eejit"})
    assert save(client, response) == {"idiot": None, "eejit": Term("eejit", 0.5, "forms", ("idiot savant",))}


def test_an_import_takes_only_the_held_back_words_that_are_ticked(client):
    file = SimpleUploadedFile("list.txt", b"fopdoodle\ntable\nmuslim\n---\n")
    response = client.post("/lexicon/en/import/", {"file": file, "score": 0.25})
    page = client.get(response.url).content.decode()
    assert "2 words are held back" in page and "1 row could not be read" in page
    assert save(client, client.post(response.url + "again/", {"admit": "table"})).keys() == {
        "fopdoodle",
        "table",
    }


def test_a_large_site_previews_in_a_job_and_erased_posts_are_no_examples(client, held_post, monkeypatch):
    monkeypatch.setattr(drafts, "FEW_POSTS", 0)
    held_post("<b>idiot</b>")
    url = client.post("/lexicon/en/term/?text=idiot", {"remove": ""}).url
    assert b"<progress" in client.get(url).content
    assert client.post(url + "save/").status_code == 400
    work_off()
    assert b"&lt;b&gt;<mark" in client.get(url).content
    Post.objects.update(erased_at=timezone.now())
    assert b"<mark" not in client.get(url).content


def test_a_stale_preview_is_made_again_before_saving(client, save_terms):
    response = client.post("/lexicon/en/term/?text=idiot", {"remove": ""})
    save_terms(Term("fopdoodle"))
    assert save(client, response) == {}
    assert save(client, client.post(response.url + "again/")) == {"idiot": None}
