import openai
import pytest

from moderation.posts.models import Post
from tests.fixtures.api import POLITE, RUDE

PATH = "/v1/moderations"


def test_openais_client(live_server, platform):
    with openai.OpenAI(base_url=f"{live_server.url}/v1", api_key=platform.token, max_retries=0) as client:
        answer = client.moderations.create(input=[RUDE, POLITE], model="omni-moderation-latest")
        rude, polite = type(answer).model_validate(answer.to_dict()).results
        assert rude.flagged
        assert rude.categories.harassment
        assert rude.category_scores.harassment > polite.category_scores.harassment
        assert not polite.flagged
        assert not any(polite.categories.to_dict().values())
        with pytest.raises(openai.BadRequestError) as error:
            client.moderations.create(input=[{"type": "image_url", "image_url": {"url": "data:,"}}])
        assert (error.value.type, error.value.param) == ("invalid_request_error", "input")
        with pytest.raises(openai.AuthenticationError):
            client.with_options(api_key="wrong").moderations.create(input=RUDE)


def test_categories_that_are_not_assessed_say_so(platform):
    (result,) = platform.post(PATH, {"input": RUDE}).json()["results"]
    applied = result["category_applied_input_types"]
    assert len(applied) == 13
    assert [name for name in applied if applied[name]] == [
        "harassment",
        "harassment/threatening",
        "hate",
        "violence",
    ]
    assert {result["category_scores"][name] for name in applied if not applied[name]} == {0}


def test_typed_parts_are_one_input(platform):
    parts = [{"type": "text", "text": text} for text in (POLITE, RUDE)]
    assert [result["flagged"] for result in platform.post(PATH, {"input": parts}).json()["results"]] == [True]


def test_flagged_inputs_are_stored_unless_the_request_says_otherwise(platform):
    platform.post(PATH, {"input": RUDE, "doNotStore": True})
    assert not Post.objects.exists()
    assert platform.post(PATH, {"input": [RUDE, POLITE, "", RUDE]}).status_code == 200
    assert list(Post.objects.values_list("source", "revision__text")) == [("test/openai", RUDE)]


@pytest.mark.parametrize(
    ("given", "code"),
    [
        (None, "missing_required_parameter"),
        ([], "missing_required_parameter"),
        (7, "invalid_type"),
        (["a", {"type": "text", "text": "b"}], "invalid_type"),
        (["a"] * 1001, "input_too_long"),
        ("Je ne suis pas du tout d'accord avec cet article de journal", "unsupported_language"),
    ],
)
def test_errors(platform, given, code):
    response = platform.post(PATH, {"input": given})
    assert (response.status_code, response.json()["error"]["code"]) == (400, code)
