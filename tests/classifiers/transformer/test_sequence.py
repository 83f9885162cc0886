import pytest

from classifiers.storage import load_model, save_model
from classifiers.transformer import loop
from classifiers.transformer.sequence import SequenceClassifier
from classifiers.values import ModelError
from tests.tiny_bert import EXAMPLES

TEXTS, LABELS, _ = zip(*EXAMPLES, strict=True)


def classifier(encoder, **settings):
    defaults = {"epochs": 12, "batch_size": 12, "learning_rate": 5e-3, "warmup_steps": 4, "max_length": 10}
    return SequenceClassifier(encoder, **defaults | settings)


@pytest.fixture(scope="module")
def trained(tiny_bert):
    return classifier(tiny_bert).fit(TEXTS, LABELS)


def test_learns_and_marks_the_word(trained):
    assert trained.score(TEXTS, LABELS) == 1
    assert (10, 15) in trained.assess(["you are a idiot"], explain=True)[0].spans


def test_reads_past_the_maximum_length(trained):
    polite = "you are a friend " * 30
    assert trained.predict([polite, polite + "you are a idiot"]).tolist() == [0, 1]


@pytest.mark.parametrize("lora_rank", [None, 4])
def test_comes_back_from_storage(tiny_bert, tmp_path, lora_rank):
    model = classifier(tiny_bert, epochs=2, lora_rank=lora_rank).fit(TEXTS, LABELS)
    save_model(model, tmp_path / "model")
    assert load_model(tmp_path / "model").predict_proba(TEXTS) == pytest.approx(model.predict_proba(TEXTS))


def test_an_interrupted_run_resumes_to_the_same_model(tiny_bert, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
    checkpoint, steps = tmp_path / "run.safetensors", []

    def interrupt(done, total, description):
        if done == 4:
            raise InterruptedError

    with pytest.raises(InterruptedError):
        classifier(tiny_bert, epochs=2).fit(TEXTS, LABELS, progress=interrupt, checkpoint=checkpoint)
    resumed = classifier(tiny_bert, epochs=2).fit(
        TEXTS,
        LABELS,
        progress=lambda done, _, step: steps.append((step.split()[0], done)),
        checkpoint=checkpoint,
    )
    whole = classifier(tiny_bert, epochs=2).fit(TEXTS, LABELS)
    assert steps[1:] == [("Resuming", 4), ("Fine-tuning", 5), ("Fine-tuning", 6)]
    assert resumed.predict_proba(TEXTS) == pytest.approx(whole.predict_proba(TEXTS))
    assert not checkpoint.exists()


def test_a_checkpoint_of_other_labels_is_not_resumed(tiny_bert, tmp_path, monkeypatch):
    monkeypatch.setattr(loop, "_CHECKPOINT_SECONDS", 0)
    steps = []

    def interrupt(done, total, description):
        if description == "Fine-tuning":
            steps.append(done)
            raise InterruptedError

    for labels in (LABELS, [not label for label in LABELS]):
        with pytest.raises(InterruptedError):
            classifier(tiny_bert).fit(TEXTS, labels, progress=interrupt, checkpoint=tmp_path / "run")
    assert steps == [1, 1]


def test_a_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(ModelError, match=tmp_path.name):
        classifier(str(tmp_path)).fit(TEXTS, LABELS)
