import json

import pytest
from googleapiclient import discovery
from googleapiclient.errors import HttpError
from hypothesis import given, settings
from hypothesis import strategies as st

from moderation.api.perspective.sentences import sentences
from moderation.jobs.sweep import work_off
from moderation.posts.models import Label, Post
from tests.fixtures.api import POLITE, RUDE
from tests.fixtures.review import decide

ANALYZE, SUGGEST = "/v1alpha1/comments:analyze", "/v1alpha1/comments:suggestscore"
GERMAN = "Du bist ein dummes Arschloch"


def asking(text=RUDE, *attributes, **fields):
    requested = {name: {} for name in attributes or ["TOXICITY"]}
    return {"comment": {"text": text}, "requestedAttributes": requested, **fields}


def suggesting(text=RUDE, **scores):
    values = {name: {"summaryScore": {"value": value}} for name, value in scores.items()}
    return {"comment": {"text": text}, "attributeScores": values}


def toxicity(answer):
    return answer["attributeScores"]["TOXICITY"]["summaryScore"]["value"]


def test_googles_client(live_server, platform):
    with discovery.build(
        "commentanalyzer",
        "v1alpha1",
        developerKey=platform.token,
        discoveryServiceUrl=f"{live_server.url}/$discovery/rest?version=v1alpha1",
        static_discovery=False,
    ) as client:
        request = client.comments().analyze(body=asking(GERMAN, "TOXICITY", "INSULT", clientToken="7"))
        assert request.uri.startswith(live_server.url)
        answer = request.execute()
        assert (answer["languages"], answer["clientToken"]) == (["de"], "7")
        assert set(answer["attributeScores"]) == {"TOXICITY", "INSULT"}
        assert toxicity(answer) > 0.8
        assert client.comments().suggestscore(body=suggesting(TOXICITY=1)).execute() == {}
        with pytest.raises(HttpError) as error:
            client.comments().analyze(body=asking("")).execute()
        assert error.value.error_details[0]["errorType"] == "COMMENT_EMPTY"


@pytest.mark.parametrize(
    ("language", "rude", "polite"), [("en", RUDE, POLITE), ("de", GERMAN, "Danke für den Text")]
)
def test_corals_requests(platform, client, language, rude, polite):
    def send(path, body):
        body["languages"] = [language]
        return client.post(f"{path}?key={platform.token}", body, "application/json").json()

    assert toxicity(send(ANALYZE, asking(rude, doNotStore=True))) > 0.8
    assert toxicity(send(ANALYZE, asking(polite, doNotStore=True))) < 0.5
    assert not Post.objects.exists()
    feedback = {
        "context": {"entries": [{"text": json.dumps({"Coral_comment_id": "c1"})}]},
        "communityId": "Coral:https://news.example",
        "clientToken": "comment:c1",
    }
    assert send(SUGGEST, suggesting(rude, TOXICITY=1) | feedback) == {"clientToken": "comment:c1"}
    label = Post.objects.get().label
    assert (label.offensive, label.origin) == (True, "suggested")


def test_flagged_comments_enter_the_queue_once_and_stay_out_of_the_feed(platform):
    for text in (RUDE, RUDE, POLITE):
        platform.post(ANALYZE, asking(text, clientToken="7"))
    work_off()
    post = Post.objects.get()
    assert (post.current.text, post.source, post.extra) == (RUDE, "test/perspective", {"clientToken": "7"})
    assert post.queue_at
    assert platform.changes() == []


def test_do_not_store_reaches_neither_database_nor_log(platform, django_assert_max_num_queries, caplog):
    platform.post(ANALYZE, asking(POLITE))
    caplog.set_level("DEBUG")
    with django_assert_max_num_queries(5) as queries:
        platform.post(f"{ANALYZE}?key={platform.token}", asking(do_not_store=True))
    written = str(queries.captured_queries) + caplog.text
    assert all(query["sql"].startswith("SELECT") for query in queries.captured_queries)
    assert "idiot" not in written
    assert platform.token not in written


def test_a_key_that_may_only_score_stores_nothing(make_platform):
    assert toxicity(make_platform(scopes=["score"]).post(ANALYZE, asking()).json()) > 0.8
    assert not Post.objects.exists()


def test_spans_are_sentences_in_utf16_and_the_threshold_leaves_out(platform):
    text = f"Lovely day 😀😀. {RUDE}!"
    body = asking(text, "TOXICITY", "THREAT", spanAnnotations=True)
    spans = platform.post(ANALYZE, body).json()["attributeScores"]["TOXICITY"]["spanScores"]
    assert [(span["begin"], span["end"]) for span in spans] == [(0, 17), (17, len(text) + 2)]
    body["requestedAttributes"] = {name: {"scoreThreshold": 0.7} for name in ("TOXICITY", "THREAT")}
    scores = platform.post(ANALYZE, body).json()["attributeScores"]
    assert list(scores) == ["TOXICITY"]
    assert scores["TOXICITY"]["spanScores"] == spans[1:]


def test_abbreviations_end_no_sentence():
    parts = ["Dr. Kay kam am 3. Mai, z. B. mit 1.5 kg. ", "„Wirklich?!“ ", "Ja\n\n", "Nein"]
    assert [sentence.text for sentence in sentences("".join(parts))] == parts


@settings(derandomize=True, deadline=None)
@given(st.text("ab .!\n😀”", min_size=1).filter(str.strip))
def test_sentences_cover_the_text(text):
    found, units = sentences(text), text.encode("utf-16-le")
    assert "".join(each.text for each in found) == text
    assert all(units[2 * begin : 2 * end].decode("utf-16-le") == part for part, begin, end in found)
    assert all(each.text.strip() for each in found)


@pytest.mark.parametrize(
    ("body", "error_type"),
    [
        (asking(" "), "COMMENT_EMPTY"),
        ({}, "COMMENT_EMPTY"),
        (asking("ü" * 10_241), "COMMENT_TOO_LONG"),
        (asking(requestedAttributes=None), "NO_REQUESTED_ATTRIBUTES"),
        (asking(RUDE, "RUDENESS"), "INVALID_REQUEST"),
        (asking(donotstore=True), "INVALID_REQUEST"),
        (asking(comment="text"), "INVALID_REQUEST"),
        (asking(requestedAttributes={"TOXICITY": {"scoreType": "RAW"}}), "INVALID_REQUEST"),
        (asking(languages=["fr"]), "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE"),
        (asking(RUDE, "TOXICITY", "FLIRTATION"), "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE"),
    ],
)
def test_errors(platform, body, error_type):
    response = platform.post(ANALYZE, body)
    error = response.json()["error"]
    assert (response.status_code, error["code"], error["status"]) == (400, 400, "INVALID_ARGUMENT")
    assert error["details"][0]["errorType"] == error_type
    assert not Post.objects.exists()


def test_a_language_without_a_model_gets_no_number(platform):
    body = asking("Je ne suis pas du tout d'accord avec cet article de journal")
    (details,) = platform.post(ANALYZE, body).json()["error"]["details"]
    assert details["languageNotSupportedByAttributeError"] == {
        "detectedLanguages": ["fr"],
        "attribute": "TOXICITY",
    }
    assert platform.post(ANALYZE, body | {"dropUnsupportedAttributes": True}).json()["attributeScores"] == {}


def test_other_spellings_of_a_request(platform, client):
    body = {
        "comment": {"text": RUDE},
        "requested_attributes": {"INSULT_EXPERIMENTAL": None},
        "languages": "en-GB",
    }
    answer = client.post(ANALYZE, body, "application/json", headers={"X-Goog-Api-Key": platform.token}).json()
    assert (list(answer["attributeScores"]), answer["languages"]) == (["INSULT_EXPERIMENTAL"], ["en-GB"])


@pytest.mark.parametrize(
    ("scores", "labels"),
    [
        ({"TOXICITY": 0}, [(False, "")]),
        ({"TOXICITY": 1, "INSULT": 1, "IDENTITY_ATTACK": 0.9}, [(True, "abuse")]),
        ({"THREAT": 0}, []),
    ],
)
def test_suggested_scores_become_one_label(platform, scores, labels):
    for _ in range(2):
        assert platform.post(SUGGEST, suggesting(**scores)).status_code == 200
    assert list(Label.objects.values_list("offensive", "category")) == labels


@pytest.mark.parametrize("scores", [{}, {"TOXICITY": 2}, {"TOXICITY": "NaN"}, {"RUDENESS": 1}])
def test_bad_suggestions(platform, scores):
    assert platform.post(SUGGEST, suggesting(**scores)).status_code == 400


def test_a_suggestion_does_not_overrule_a_moderator(platform, moderator):
    platform.post(ANALYZE, asking())
    work_off()
    decide(moderator, Post.objects.get(), "insult")
    platform.post(SUGGEST, suggesting(TOXICITY=0))
    post = Post.objects.get()
    assert (post.outcome, post.label.origin) == ("removed", "decided")
    assert Label.objects.filter(origin="suggested").count() == 1
