"""These run only where there is a CUDA device."""

import shutil

import numpy as np
import pytest

from classifiers import recipes
from tests.tiny_bert import EXAMPLES, build_tiny_bert

pytestmark = pytest.mark.skipif(not shutil.which("nvidia-smi"), reason="needs a CUDA device")
TEXTS, LABELS, _ = zip(*EXAMPLES, strict=True)


@pytest.fixture(autouse=True)
def uses_the_device():
    import torch

    before = torch.cuda.memory_stats().get("allocation.all.allocated", 0)
    yield
    assert torch.cuda.memory_stats()["allocation.all.allocated"] > before


def test_the_cascade_scores_as_on_a_cpu_and_whatever_the_batch(tiny_cascade):
    from classifiers.transformer.engines import OnnxEngine, open_engine

    on_device, on_cpu = open_engine(tiny_cascade.adapter_), OnnxEngine(tiny_cascade.adapter_)
    rows = [on_cpu.tokenizer.windows(text)[0].ids for text in TEXTS]
    ours, theirs = (
        [each.outputs for each in engine.read(rows, lambda *_: False)] for engine in (on_device, on_cpu)
    )
    assert np.array(ours) == pytest.approx(np.array(theirs), abs=0.2)
    alone = [tiny_cascade.assess([text])[0].score for text in TEXTS]
    assert alone == pytest.approx(tiny_cascade.predict_proba(TEXTS)[:, 1], abs=1e-5)


def test_the_default_recipe_trains_on(tiny_cascade):
    assert recipes.train("default", EXAMPLES, "en", start=tiny_cascade).score(TEXTS, LABELS) >= 0.9


def test_the_hitachi_recipe_learns(tiny_bert):
    settings = {"epochs": 30, "batch_size": 12, "learning_rate": 5e-3, "warmup_steps": 4}
    assert recipes.train("hitachi", EXAMPLES, "en", encoder=tiny_bert, **settings).score(TEXTS, LABELS) == 1


def test_a_named_classifier_scores_and_explains(tmp_path):
    from classifiers.transformer.named import NamedClassifier

    model = NamedClassifier(build_tiny_bert(tmp_path, ["neutral", "toxic"])).fit()
    model.threshold_ = 0
    assert all(each.spans for each in model.assess(TEXTS, explain=True))
