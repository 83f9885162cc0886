from moderation.annotation.doubts import actions, ranking, tasks
from moderation.annotation.models import Dispute, Doubt, DoubtRun, Vote
from moderation.jobs.sweep import work_off
from moderation.posts.models import Policy
from moderation.posts.policy import current_policy
from moderation.scoring.models import ModelVersion, Prediction
from tests.fixtures.voting import decide_as

RUDE = "You are a fucking idiot and a worthless piece of shit"


def find_doubts():
    tasks.start_doubts(None)
    work_off(["training"])


def test_a_wrong_label_comes_first_with_its_reasons_and_is_disputed(admin, client_of, imported_post):
    imported_post("The bridge opens again on Monday")
    imported_post("Quelle belle journée", language="fr")
    imported_post("Das Wetter ist heute wirklich sehr schön", language="")
    wrong, copy = imported_post(RUDE), imported_post(RUDE + "!", offensive=True)
    Vote.objects.create(revision=wrong.revision, name="a", offensive=True)
    client = client_of(admin)
    client.post("/doubts/find/")
    work_off(["training"])
    page = client.get("/doubts/")
    first = page.context["page"].rows[0]
    assert (first.post, first.suggested, first.disputed) == (wrong, True, True)
    for shown in (
        "never saw this label",
        "Votes against this label: 1 of 1",
        f"/posts/{copy.pk}/",
        "5 labels",
    ):
        assert shown in page.text
    assert Dispute.objects.get().post == wrong
    assert not client.get("/vote/").context.get("dispute")


def test_an_override_of_a_confident_score_is_a_reason(moderator, held_post):
    decide_as(moderator, held_post(RUDE, score=0.97), "override")
    find_doubts()
    assert {"kind": "override", "score": 0.97} in Doubt.objects.get().reasons


def test_a_model_that_was_trained_here_has_no_say(imported_post):
    post = imported_post()
    trained = ModelVersion.objects.create(name="ours", language="en")
    Prediction.objects.create(revision=post.revision, model_version=trained, score=0.01, flagged=False)
    ((labelled, _),) = ranking.read([post.pk], current_policy())
    assert labelled.shipped_score is None


def test_annotators_are_not_flooded(imported_post, monkeypatch):
    monkeypatch.setattr(actions, "MOST_WAITING", 2)
    for _ in range(5):
        imported_post(RUDE)
    current_policy()
    Policy.objects.update(doubt_threshold=0.5)
    find_doubts()
    find_doubts()
    assert (Doubt.objects.count(), Dispute.objects.count()) == (5, 2)


def test_by_hand_a_doubt_is_disputed_or_dismissed_for_good(admin, client_of, imported_post):
    disputed, kept = imported_post(RUDE), imported_post(RUDE)
    current_policy()
    Policy.objects.update(doubt_threshold=None)
    find_doubts()
    assert not Dispute.objects.exists()
    client_of(admin).post("/doubts/act/", {"post": [disputed.pk, "x", "9" * 30], "dispute": ""})
    client_of(admin).post("/doubts/act/", {"post": kept.pk, "dismiss": ""})
    find_doubts()
    assert Dispute.objects.get().post == actions.current_doubts().get().post == disputed


def test_labels_are_checked_by_themselves_when_enough_are_new(imported_post, monkeypatch):
    monkeypatch.setattr(tasks, "FEWEST_NEW", 3)
    runs = []
    for _ in range(4):
        imported_post()
        work_off(["training"])
        runs.append(DoubtRun.objects.count())
    assert runs == [0, 0, 1, 1]


def test_parts_cover_every_label_once_and_keep_copies_together(imported_post, monkeypatch):
    monkeypatch.setattr(ranking, "PART_CHARACTERS", 400)
    ids = [imported_post(text).pk for text in ("one", "two", "One", "Two")]
    assert [list(part) for part in ranking.split_labels()] == [ids[::2], ids[1::2]]
