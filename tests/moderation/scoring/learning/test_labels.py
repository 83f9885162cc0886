from django.utils import timezone

from classifiers.values import Example
from moderation.posts.models import Label, Revision
from moderation.scoring.learning import labels
from moderation.scoring.learning.labels import held_out_posts, training_examples
from tests.fixtures.learning import slang_examples


def sides():
    return set(training_examples("en", "fast")), {each.example for each in held_out_posts("en")}


def test_only_peoples_labels_count_with_the_text_that_they_saw(store_labels, make_post):
    wanted = [Example("you are the worst", True), Example("this is not scored yet, and that is fine", False)]
    (edited,) = store_labels(wanted[:1])
    edited.revision = Revision.objects.create(post=edited, text="you are the best")
    edited.save()
    store_labels([wanted[1], Example("Das ist noch nicht bewertet", False)], language="")
    store_labels([Example("a guess", True)], Label.Origin.SUGGESTED)
    store_labels([Example("being erased", True)], erased_at=timezone.now())
    store_labels([Example("", True)])
    make_post("removed with no label", language="en", outcome="removed")
    assert set.union(*sides()) == set(wanted)


def test_no_post_changes_sides_as_labels_arrive(store_labels):
    store_labels(slang_examples(100))
    training, held_out = sides()
    store_labels(slang_examples(100, seed=1))
    later_training, later_held_out = sides()
    assert training < later_training and held_out < later_held_out
    assert not later_training & later_held_out


def test_past_the_limit_the_newest_of_each_class_are_taken(store_labels, monkeypatch):
    examples = sorted(slang_examples(200), key=lambda example: example.offensive)
    store_labels(examples)
    everything = training_examples("en", "fast")
    monkeypatch.setattr(labels, "MOST_LABELS", {"fast": 40})
    monkeypatch.setattr(labels, "RARE_CLASS", 5)
    monkeypatch.setattr(labels, "BATCH", 7)
    harmless, offensive = ([each for each in everything if each.offensive == side] for side in (False, True))
    assert training_examples("en", "fast") == harmless[-20:] + offensive[-20:]
