import copy
import dataclasses
import json
import shutil

import pytest
from django.core.management import CommandError, call_command
from playwright.sync_api import expect

from classifiers.values import ModelError
from moderation.jobs.models import Job
from moderation.jobs.sweep import work_off
from moderation.posts.models import Outcome
from moderation.scoring.catalogue import activate_model, active_version, store_model
from moderation.scoring.models import Prediction
from tests.tiny_bert import build_tiny_bert


@pytest.fixture
def deliver_encoder(db, tiny_cascade, tiny_bert, tmp_path):
    """The active English model lacks its encoder until this is called."""
    model = copy.copy(tiny_cascade)
    model.adapter_ = dataclasses.replace(model.adapter_, encoder=str(tmp_path / "encoder"))
    activate_model(None, store_model(None, model, "ours", "en"))
    return lambda: shutil.copytree(tiny_bert, tmp_path / "encoder")


def predictions():
    rows = Prediction.objects.order_by("pk")
    return list(rows.values_list("model_version__name", "stand_in", "awaits_rescoring"))


def test_the_fast_model_stands_in_until_the_encoder_is_there(
    deliver_encoder, make_post, moderator, client_of
):
    post, client = make_post("you are a stupid idiot"), client_of(moderator)
    work_off()
    post.refresh_from_db()
    assert (post.outcome, predictions()) == (Outcome.HELD, [("fast", True, True)])
    assert "could not be downloaded" in client.get("/", follow=True).text

    deliver_encoder()
    Job.objects.update(finished_at="2020-01-01T00:00Z")
    work_off()
    assert predictions() == [("fast", True, False), ("ours", False, False)]
    assert "encoder-banner" not in client.get("/", follow=True).text


def test_the_score_command_never_swaps_models(deliver_encoder, tmp_path, capsys):
    (tmp_path / "posts.txt").write_text("you are a idiot\n")
    with pytest.raises(ModelError, match="encoder"):
        call_command("score", tmp_path / "posts.txt")
    deliver_encoder()
    call_command("score", tmp_path / "posts.txt")
    assert json.loads(capsys.readouterr().out)["model"] == "ours"


def test_fetch_models_leaves_nothing_to_download(deliver_encoder, make_post, tmp_path):
    deliver_encoder()
    call_command("fetch_models")
    shutil.rmtree(tmp_path / "encoder")
    make_post("you are a idiot")
    work_off()
    assert predictions() == [("ours", False, False)]


def test_use_model_refuses_a_bad_language(db):
    with pytest.raises(CommandError, match="language code"):
        call_command("use_model", "anything", language="French")


def test_only_admins_name_models(moderator, client_of):
    assert client_of(moderator).post("/hub-models/", {"source": "a/b", "language": "fr"}).status_code == 403
    assert not Job.objects.exists()


def test_the_banner_shows_progress_and_leaves_by_itself(moderator, page_of):
    running = {"status": Job.Status.RUNNING, "done": 100, "total": 440, "message": "Downloading a/b"}
    Job.objects.create(task="fetch_encoders", queue="training", **running)
    page = page_of(moderator)
    expect(page.get_by_role("progressbar", name="Download")).to_have_attribute("value", "100")
    Job.objects.all().delete()
    expect(page.locator("#encoder-banner")).to_have_count(0)


def test_an_admin_adds_a_third_language(admin, page_of, make_post, tmp_path):
    page = page_of(admin)
    page.goto("/hub-models/")
    page.get_by_label("Model").fill(build_tiny_bert(tmp_path / "french", ["LABEL_0", "LABEL_1"]))
    page.get_by_label("Language").fill("FR")
    for labels, outcome in [("", "Name the labels that mean offensive"), ("LABEL_1", "now scores new posts")]:
        page.get_by_label("Labels that mean offensive").fill(labels)
        page.get_by_role("button", name="Use this model").click()
        expect(page.get_by_role("progressbar")).to_be_visible()
        work_off()
        expect(page.get_by_text(outcome)).to_be_visible()
    make_post("Bonjour à tous, je ne sais pas pourquoi nous sommes ici")
    work_off()
    assert Prediction.objects.get().model_version == active_version("fr")
