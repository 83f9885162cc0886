import copy
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from classifiers import recipes
from classifiers.storage import save_model
from classifiers.values import ModelError
from tests.tiny_bert import EXAMPLES
from tests.toy_posts import toy_columns, toy_examples

TEXTS, LABELS, _ = zip(*EXAMPLES, strict=True)


def test_a_disguise_changes_nothing_but_the_place_of_the_mark(tiny_cascade):
    plain, disguised = tiny_cascade.assess(["you are a idiot", "you are a 1d\u200b10t"], explain=True)
    assert (plain.flagged, plain.category, plain.spans) == (True, "insult", ((10, 15),))
    assert (disguised.flagged, disguised.spans) == (True, ((10, 16),))


def test_the_gate_clears_only_posts_without_a_hit_and_attributes_pass_it(tiny_cascade):
    gated = copy.copy(tiny_cascade).follow(tiny_cascade.rules_._replace(gate=1.0))
    cleared, read = gated.assess(["my friend", "my idiot"])
    assert (cleared.flagged, dict(cleared.attributes), read.flagged) == (False, {}, True)
    assert gated.assess_attributes(["my friend"])[0].attributes == {"toxicity": cleared.score}


def test_asking_for_attributes_changes_no_verdict(tiny_cascade):
    exits = [each._replace(low=0.3, high=0.7) for each in tiny_cascade.rules_.exits]
    early = copy.copy(tiny_cascade).follow(tiny_cascade.rules_._replace(exits=exits))
    with_attributes = [each._replace(attributes={}) for each in early.assess_attributes(TEXTS, explain=True)]
    assert with_attributes == early.assess(TEXTS, explain=True)


def test_threads_can_share_a_model(tiny_cascade):
    with ThreadPoolExecutor(4) as threads:
        results = list(threads.map(tiny_cascade.assess, [TEXTS] * 8))
    assert results == [tiny_cascade.assess(TEXTS)] * 8


def test_training_on_learns_new_words_and_keeps_the_old(tiny_cascade):
    model = recipes.train("default", toy_examples(300), "en", start=tiny_cascade)
    assert model.score(*toy_columns(30, seed=1)[:2]) >= 0.9
    assert model.score(TEXTS, LABELS) >= 0.9


def test_it_starts_only_from_its_own_kind(tiny_cascade):
    with pytest.raises(ModelError, match="own kind"):
        recipes.train("default", EXAMPLES, "en", start=tiny_cascade.fast_)


def test_scoring_needs_no_pytorch(tiny_cascade, tmp_path):
    save_model(tiny_cascade, tmp_path / "model")
    script = (
        "import shutil, sys; from classifiers.storage import load_model; shutil.which = lambda name: None\n"
        "print(load_model(sys.argv[1]).predict(['my idiot']), 'torch' in sys.modules)"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", script, tmp_path / "model"], text=True)
        == "[1] False\n"
    )
