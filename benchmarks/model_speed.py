"""The speed rows of `benchmarks.models`. No result is cached, and both sides may use every core."""

import resource
import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from benchmarks import fast_speed
from benchmarks.markdown import head, row
from benchmarks.score_command import score
from classifiers.corpora import load_corpus
from classifiers.starter.default.encoders import ENCODERS
from classifiers.transformer import hub

_BATCH = 32
# The references are slow, so they take only every eighth of the file's batches.
_EVERY = 8


def report(data: Path) -> None:
    tweets = {
        language: [example.text for name in tests for example in load_corpus(data, name, "test")]
        for language, (_, tests) in fast_speed.SETS.items()
    }
    ours = {language: rates(score, texts) for language, texts in tweets.items()}
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    head("Posts per second", "Model", "Flagdesk", "Reference", "Times", "Times, by CPU time")
    for language, texts in tweets.items():
        sample = [text for index, text in enumerate(texts) if index // _BATCH % _EVERY == 0]
        theirs = rates(reference(language), sample)
        name, times = ENCODERS[language][0], (f"{each:.1f}" for each in ours[language] / theirs)
        row(f"`default`, {language}", f"{ours[language][0]:.0f}", f"{theirs[0]:.1f} ({name})", *times)
    for language in tweets:
        tf_idf, fast, _ = fast_speed.rates(data, language)
        row(f"`fast`, {language}", f"{fast:,.0f}", f"{tf_idf:,.0f} (TF-IDF)", "", f"{fast / tf_idf:.1f}")
    print(f"\nPeak memory after scoring both languages: {megabytes:,.0f} MB")


def rates(run: Callable[[Sequence[str]], object], texts: Sequence[str]) -> NDArray[np.float64]:
    """Posts per second and per CPU-second, after a warm-up."""
    run(texts[:_BATCH])
    before = np.array([time.perf_counter(), time.process_time()])
    run(texts)
    return len(texts) / (np.array([time.perf_counter(), time.process_time()]) - before)


def reference(language: str) -> Callable[[Sequence[str]], None]:
    """The encoder through transformers, in fp32 and in batches of 32 in file order."""
    import torch
    from transformers import AutoModelForSequenceClassification

    from classifiers.transformer.pretrained import load_model, load_tokenizer

    folder = hub.fetch(*ENCODERS[language])
    model = load_model(AutoModelForSequenceClassification, folder).eval()
    encode = partial(
        load_tokenizer(folder), padding=True, truncation=True, max_length=512, return_tensors="pt"
    )

    @torch.inference_mode()
    def run(texts: Sequence[str]) -> None:
        for start in range(0, len(texts), _BATCH):
            model(**encode(texts[start : start + _BATCH]))

    return run
