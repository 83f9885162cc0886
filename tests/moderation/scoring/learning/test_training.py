import csv
from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import call_command
from django.utils import timezone

from classifiers.comparison import is_held_out
from classifiers.transformer import hub
from moderation.accounts.refusals import Conflict
from moderation.jobs.models import Job
from moderation.jobs.sweep import work_off
from moderation.posts.models import Policy
from moderation.posts.policy import current_policy
from moderation.scoring import catalogue
from moderation.scoring.catalogue import active_version, current_activation, own_folder, warm_model
from moderation.scoring.learning import actions, comparing, pruning, tasks
from moderation.scoring.learning.comparing import compare_with_active
from moderation.scoring.learning.training import best_recipe
from moderation.scoring.models import Comparison, ModelVersion, Schedule
from tests.fixtures.learning import slang_examples, train_candidate


def quiet(*progress):
    pass


def train_by_command(*arguments, name="mine"):
    call_command("train", *arguments, name=name, language="en", recipe="fast", stderr=StringIO())
    return ModelVersion.objects.filter(name=name).latest("pk")


def as_file(folder, examples):
    with (folder / "posts.csv").open("w") as file:
        csv.writer(file).writerows(
            [("text", "label"), *((each.text, int(each.offensive)) for each in examples)]
        )
    return folder / "posts.csv"


def run_schedule():
    Schedule.objects.update(due_at=timezone.now())
    work_off(["general"])
    work_off(["training"])


def test_a_candidate_learns_the_site_keeps_the_rest_and_waits_for_an_admin(admin, slang):
    candidate = train_candidate(admin)
    comparison, held_out = candidate.comparisons.get(), sum(is_held_out(post.revision.text) for post in slang)
    assert (comparison.finding, comparison.posts + comparison.left_out) == ("better", held_out)
    assert candidate.details["posts"] == len(slang) - held_out
    assert warm_model(candidate).predict(["ba grumblewort", "you stupid moron", "nice day"]).tolist() == [
        1,
        1,
        0,
    ]
    assert active_version("en").built_in


def test_the_command_without_a_file_trains_the_very_same_model(admin, slang):
    assert train_by_command().fingerprint == train_candidate(admin).fingerprint


def test_what_a_model_learnt_from_a_file_does_not_test_it_or_its_heirs(slang, tmp_path):
    from_file = train_by_command(as_file(tmp_path, slang_examples(300)))
    heir = train_by_command(as_file(tmp_path, slang_examples(20, seed=1)), "--start", "mine", name="heir")
    for version in (from_file, heir):
        comparison = compare_with_active(version, quiet)
        assert (comparison.posts, comparison.finding, comparison.left_out > 40) == (0, "too_few", True)
    catalogue.activate_model(None, from_file)
    assert compare_with_active(catalogue.named_version("fast", "en"), quiet).posts == 0


@pytest.mark.parametrize(
    ("examples", "cause"),
    [([], "no labelled posts"), (slang_examples(6), "Too few"), (slang_examples(40)[::2], "only one class")],
)
def test_too_few_labels_or_one_class_are_named(admin, store_labels, examples, cause):
    store_labels(examples)
    actions.start_training(admin, "en")
    work_off(["training"])
    (job,) = tasks.jobs_of("en")
    assert (job.status, cause in job.message, job.attempts) == ("failed", True, 1)
    assert not ModelVersion.objects.filter(built_in=False).exists()


def test_a_second_click_trains_no_second_candidate(admin):
    actions.start_training(admin, "en")
    with pytest.raises(Conflict):
        actions.start_training(admin, "en", "fast")


@pytest.mark.parametrize("step", ["train_version", "compare_with_active"])
def test_a_killed_worker_leaves_one_candidate_in_the_end(admin, slang, monkeypatch, step):
    def die(*arguments, **options):
        raise SystemExit

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(tasks, step, die)
        train_candidate(admin)
    Job.objects.filter(status="running").update(due_at=timezone.now())
    work_off(["training"])
    assert ModelVersion.objects.get(name="site").comparisons.get().finding == "better"


def test_without_the_encoder_the_fast_recipe_does_the_job(db, settings, monkeypatch):
    def offline(*arguments):
        raise hub.EncoderUnavailable("offline")

    settings.STARTING_MODEL = "default"
    monkeypatch.setattr(hub, "fetch", lambda *arguments: None)
    assert (best_recipe("en", quiet), best_recipe("fr", quiet)) == ("default", "fast")
    monkeypatch.setattr(hub, "fetch", offline)
    assert best_recipe("en", quiet) == "fast"
    assert comparing.working_version(active_version("en"), quiet).name == "fast"


def test_the_comparison_uses_the_sites_threshold(admin, slang):
    Policy.objects.filter(pk=current_policy().pk).update(threshold=0)
    assert train_candidate(admin).comparisons.get().differences == {}


def test_the_schedule_trains_only_languages_with_new_labels(admin, slang, store_labels):
    actions.set_schedule(admin, 7, promote=False)
    work_off()
    assert not Comparison.objects.exists()
    for _ in range(2):
        run_schedule()
    assert [job.arguments["language"] for job in Job.objects.filter(task="train_candidate")] == ["en"]
    assert Schedule.objects.get().due_at > timezone.now() + timedelta(6)
    assert (Comparison.objects.get().finding, active_version("en").built_in) == ("better", True)


def test_a_better_candidate_is_promoted_if_asked_but_not_again_after_a_rollback(admin, slang):
    actions.set_schedule(admin, 1, promote=True)
    run_schedule()
    assert (active_version("en").name, current_activation("en").cause) == ("site", "automatic")
    catalogue.roll_back_model(admin, current_activation("en"))
    train_candidate(admin)
    assert active_version("en").built_in


def test_a_worse_candidate_is_never_promoted_automatically(admin, store_labels, tmp_path):
    train_by_command(as_file(tmp_path, slang_examples(100, seed=1)), "--activate")
    store_labels(
        [each._replace(offensive=each.offensive == is_held_out(each.text)) for each in slang_examples(300)]
    )
    actions.set_schedule(admin, 0, promote=True)
    assert train_candidate(admin).comparisons.get().finding == "worse"
    assert active_version("en").name == "mine"


def test_old_unused_scheduled_candidates_go(
    admin, store_labels, monkeypatch, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(pruning, "UNUSED_KEPT", 1)
    versions = []
    with django_capture_on_commit_callbacks(execute=True):
        for seed, actor in enumerate([None, admin, None, None]):
            store_labels(slang_examples(20, seed + 50))
            versions.append(train_candidate(actor))
            if not seed:
                catalogue.activate_model(admin, versions[0])
    assert [own_folder(version).exists() for version in versions] == [True, True, False, True]
    assert ModelVersion.objects.filter(name="site").count() == 3


def test_sample_candidates_are_marked_never_promoted_and_can_be_removed(admin, slang):
    actions.set_schedule(admin, 0, promote=True)
    actions.add_sample_candidates(None, "test")
    work_off(["training"])
    comparison = Comparison.objects.get()
    assert (comparison.sample, comparison.finding, active_version("en").built_in) == (True, "better", True)
    actions.remove_sample_candidates(admin)
    assert not ModelVersion.objects.filter(built_in=False).exists()
