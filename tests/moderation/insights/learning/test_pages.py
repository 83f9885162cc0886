import pytest

from moderation.accounts.models import AuditEntry, Role
from moderation.annotation.blindness import has_seen
from moderation.insights.learning.cards import card_of
from moderation.jobs.sweep import work_off
from moderation.posts.models import Revision
from moderation.scoring.catalogue import active_version, named_version, own_folder
from moderation.scoring.learning.actions import current_schedule
from moderation.scoring.models import ModelVersion
from tests.fixtures.learning import slang_examples, train_candidate


def test_a_new_site_shows_its_built_in_models_and_what_to_do(admin, client_of):
    client = client_of(admin)
    answer = client.get("/models/?language=de")
    assert {row.version.name for row in answer.context["rows"]} == {"default", "fast", "lexicon"}
    assert "no labels in this language" in answer.text and "Roll back" not in answer.text
    assert (current_schedule().days, current_schedule().promote) == (0, False)
    for row in answer.context["rows"]:
        assert client.get(f"/models/versions/{row.version.pk}/").status_code == 200


@pytest.mark.parametrize("role", [Role.ANNOTATOR, Role.MODERATOR])
def test_only_admins_train_compare_promote_and_schedule(make_user, client_of, role):
    client, version = client_of(make_user("someone", role)), named_version("lexicon", "en")
    for path in ("train", "schedule", f"versions/{version.pk}/promote", f"versions/{version.pk}/compare"):
        assert client.post(f"/models/{path}/", {"language": "en", "days": 1}).status_code == 403
    assert not AuditEntry.objects.exists()


def test_any_version_can_be_compared_and_promoted(admin, client_of, slang):
    client, version = client_of(admin), named_version("lexicon", "en")
    assert "<progress" in client.post(f"/models/versions/{version.pk}/compare/", follow=True).text
    work_off(["training"])
    assert version.comparisons.get().current == active_version("en")
    client.post(f"/models/versions/{version.pk}/promote/")
    assert active_version("en") == version
    assert client.post(f"/models/versions/{version.pk}/compare/").status_code == 400


def test_a_refusal_to_train_is_shown(admin, client_of):
    client = client_of(admin)
    client.post("/models/train/", {"language": "en"})
    work_off(["training"])
    assert "Decide or import more posts" in client.get("/models/").text


def test_the_differing_posts_are_noted_as_seen_and_erased_ones_are_not_shown(admin, client_of, slang):
    comparison = train_candidate(admin).comparisons.get()
    erased, *others = Revision.objects.filter(pk__in=comparison.differences)
    Revision.objects.filter(pk=erased.pk).update(text="")
    answer = client_of(admin).get(f"/models/comparisons/{comparison.pk}/")
    assert {revision for revision, _ in answer.context["posts"]} == set(others)
    assert has_seen(admin, others[0].post_id) and not has_seen(admin, erased.post_id)
    assert "grumblewort" not in str(comparison.differences)


def test_more_versions_take_no_more_queries(admin, client_of, slang, django_assert_max_num_queries):
    client, candidate = client_of(admin), train_candidate(admin)
    client.get("/models/")
    ModelVersion.objects.bulk_create(
        ModelVersion(name=f"copy {number}", language="en", fingerprint=candidate.fingerprint)
        for number in range(30)
    )
    with django_assert_max_num_queries(20):
        assert "copy 29" in client.get("/models/").text


def test_a_card_is_kept_with_its_model_and_brings_no_markup_of_its_own(db, settings, tmp_path):
    settings.FLAGDESK_HOME = tmp_path
    assert "<table>" in card_of(named_version("fast", "en")) == card_of(active_version("en"))
    (own_folder(active_version("en")) / "README.md").write_text("# Card\n<b>bold</b> [x](javascript:run)")
    assert card_of(active_version("en")) == "<h2>Card</h2>\n<p>&lt;b&gt;bold&lt;/b&gt; x</p>\n"


def test_a_language_with_labels_but_no_model_can_get_one(admin, client_of, store_labels):
    store_labels(slang_examples(40), language="fr")
    client, candidate = client_of(admin), train_candidate(admin, "fr")
    assert "No model scores this language" in client.get("/models/?language=fr").text
    client.post(f"/models/versions/{candidate.pk}/promote/")
    assert active_version("fr") == candidate
