"""A small stand-in for SOLID: its unlabelled tweets scored by a committee, and its offensive clean set."""

import csv
import io
import random
import zipfile
from collections.abc import Iterable
from pathlib import Path

import torch
from transformers import AutoModelForSequenceClassification

from classifiers.calibration import sigmoid
from classifiers.corpora import load_corpus, repair, text_key
from classifiers.hitachi.committee import pool_scores
from classifiers.hitachi.members import train_members
from classifiers.hitachi.values import NoisyRow
from classifiers.transformer import hub
from classifiers.transformer.pretrained import best_device, has_fast_bfloat16, load_model, load_tokenizer
from classifiers.transformer.reading import Reader
from classifiers.values import Example

COMMITTEE_BERT = "unitary/toxic-bert"


def noisy_rows(data: Path, posts: int) -> list[NoisyRow]:
    with (data / "solid/testset-taska.tsv").open(encoding="utf-8", newline="") as file:
        texts = _draw(data, (row["tweet"] for row in csv.DictReader(file, delimiter="\t")), posts)
    members = train_members(load_corpus(data, "olid", "train"))
    scores = [member.predict_proba(texts)[:, 1] for member in members]
    folder = hub.fetch(COMMITTEE_BERT)
    model = load_model(AutoModelForSequenceClassification, folder)
    with fast_precision():
        margins, _ = Reader(model, load_tokenizer(folder), 128, lambda logits: logits[:, 0]).read(texts)
    return pool_scores(texts, [*scores, sigmoid(margins)])


def clean_set(data: Path, posts: int) -> list[Example]:
    """Subtask B's tweets, which are all offensive."""
    with zipfile.ZipFile(data / "solid/task_b_tiny.zip") as archive:
        rows = csv.DictReader(io.StringIO(archive.read(archive.namelist()[0]).decode(), newline=""))
    return [Example(text, True) for text in _draw(data, (row["text"] for row in rows), posts)]


def fast_precision() -> torch.autocast:
    return torch.autocast(best_device().type, torch.bfloat16, enabled=has_fast_bfloat16(best_device()))


def _draw(data: Path, texts: Iterable[str], posts: int) -> list[str]:
    """A fixed random choice of different texts, none of which is in a test file."""
    tested = {
        text_key(e.text) for name in ("offenseval2020", "olid") for e in load_corpus(data, name, "test")
    }
    unseen = [text for key, text in {text_key(t): t for t in map(repair, texts)}.items() if key not in tested]
    return random.Random(0).sample(unseen, min(posts, len(unseen)))
