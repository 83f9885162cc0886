"""Promotion, rollback, and what an upgrade does to the active model."""

import shutil
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from classifiers import recipes, starter
from classifiers.storage import save_model
from moderation.accounts.refusals import Conflict, Forbidden, Refusal
from moderation.scoring import catalogue
from moderation.scoring.catalogue import (
    activate_model,
    active_version,
    current_activation,
    named_version,
    roll_back_model,
    store_model,
)
from moderation.scoring.scorer import Scorer
from tests.toy_posts import toy_examples


def score(text="a little grumblewort"):
    return Scorer().score([text], ["en"])[0].assessment.score


def forget_release():
    catalogue.shipped_fingerprint.cache_clear()
    catalogue.stored_model.cache_clear()


@pytest.fixture
def trained(db):
    return store_model(None, recipes.train("fast", toy_examples(), "en"), "mine", "en", recipe="fast")


@pytest.fixture
def upgrade(db, tmp_path, monkeypatch, settings):
    """Replaces the shipped fast model in place, as installing a release does."""
    settings.FLAGDESK_HOME = tmp_path
    for name in ("fast", "default"):
        shutil.copytree(starter.STARTER_ROOT / name, tmp_path / "release" / name)
    monkeypatch.setattr(starter, "STARTER_ROOT", tmp_path / "release")

    def install():
        save_model(recipes.train("fast", toy_examples(), "en"), tmp_path / "release/fast/en")
        forget_release()

    yield install
    forget_release()


def test_an_upgrade_keeps_the_active_model_and_offers_the_new_one(upgrade, admin, client_of):
    old, old_score = active_version("en"), score()
    upgrade()
    new = named_version("fast", "en")
    assert (active_version("en"), score()) == (old, old_score) and new != old
    assert "ships a newer model" in client_of(admin).get("/models/").text
    activate_model(admin, new)
    assert score() > old_score
    roll_back_model(admin, current_activation("en"))
    assert score() == old_score


def test_a_shipped_model_that_was_never_active_cannot_be_promoted_after_an_upgrade(upgrade, admin):
    old = named_version("fast", "en")
    upgrade()
    with pytest.raises(Refusal, match="gone"):
        activate_model(admin, old)


def test_the_starting_model_follows_its_setting_until_an_admin_chooses(trained, settings):
    assert active_version("en").name == "fast"
    settings.STARTING_MODEL = "default"
    assert active_version("en").name == "default"
    activate_model(None, trained)
    settings.STARTING_MODEL = "fast"
    assert active_version("en") == trained


def test_rollbacks_walk_back_and_a_repeated_click_does_nothing(admin, trained):
    start = active_version("en")
    for version in (trained, trained, named_version("lexicon", "en")):
        activate_model(admin, version)
    clicked = current_activation("en")
    assert roll_back_model(admin, clicked) == active_version("en") == trained
    with pytest.raises(Conflict):
        roll_back_model(admin, clicked)
    assert roll_back_model(admin, current_activation("en")) == active_version("en") == start
    with pytest.raises(Refusal, match="no earlier"):
        roll_back_model(admin, current_activation("en"))


def test_a_moderator_changes_no_model(moderator, trained):
    with pytest.raises(Forbidden):
        activate_model(moderator, trained)
    with pytest.raises(Forbidden):
        roll_back_model(moderator, current_activation("en"))


def test_the_commands_activate_by_name_and_roll_back(trained):
    call_command("activate_model", "mine", stderr=StringIO())
    assert (active_version("en"), active_version("de").name) == (trained, "fast")
    call_command("roll_back_model", language="en", stderr=StringIO())
    assert active_version("en").name == "fast"
    with pytest.raises(CommandError, match="is for en"):
        call_command("activate_model", "mine", language="de")
