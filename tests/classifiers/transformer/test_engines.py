import numpy as np
import pytest

from classifiers.transformer.engines import OnnxEngine
from classifiers.transformer.torch_engine import TorchEngine
from tests.tiny_bert import EXAMPLES


def never(index, reading):
    return False


@pytest.fixture(scope="module")
def engine(tiny_cascade):
    return OnnxEngine(tiny_cascade.adapter_)


@pytest.fixture(scope="module")
def rows(engine):
    return [engine.tokenizer.windows(example.text)[0].ids for example in EXAMPLES]


def test_the_int8_graphs_compute_what_was_trained(tiny_cascade, engine, rows):
    exact = TorchEngine(tiny_cascade.adapter_).read(rows, never)
    for ours, theirs in zip(engine.read(rows, never), exact, strict=True):
        assert np.abs(theirs.outputs).max() > 0.5
        assert np.array(ours.outputs) == pytest.approx(np.array(theirs.outputs), abs=0.15)
        assert np.array(ours.evidence) == pytest.approx(np.array(theirs.evidence), abs=0.15)


def test_rounding_does_not_depend_on_the_batch(engine, rows):
    for row, together in zip(rows, engine.read(rows, never), strict=True):
        (alone,) = engine.read([row], never)
        assert np.array(alone.outputs) == pytest.approx(np.array(together.outputs), abs=1e-5)


@pytest.mark.parametrize("engine_class", [OnnxEngine, TorchEngine])
def test_a_settled_row_goes_no_further(tiny_cascade, rows, engine_class):
    readings = engine_class(tiny_cascade.adapter_).read(
        rows, lambda index, found: len(found.outputs) > index % 4
    )
    assert [len(each.outputs) for each in readings] == [index % 4 + 1 for index in range(len(rows))]
