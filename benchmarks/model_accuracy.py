"""The accuracy rows of `benchmarks.models`."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.metrics import f1_score, precision_score, recall_score

from benchmarks.markdown import head, percent, row
from benchmarks.score_command import score
from classifiers.corpora import SpanExample, is_validation, load_corpus, load_toxic_spans
from classifiers.evaluation.metrics import measure
from classifiers.starter.sentences import written_sentences
from classifiers.transformer.named import NamedClassifier

_HATECHECK = {
    "neutral and positive identity statements": ("ident_neutral_nh", "ident_pos_nh"),
    "hateful cases": ("_h",),
    "threats": ("threat_dir_h", "threat_norm_h"),
    "misspelt hate": ("_del_h", "_swap_h", "_leet_h", "_add_h"),
    "counter-speech": ("counter_quote_nh", "counter_ref_nh"),
    "negated hate": ("negate_neg_nh",),
}
_WRITTEN = {
    "Identity statements": ("identity",),
    "Counter-speech": ("counter",),
    "Harmless look-alikes": ("lookalike",),
    "Hate": ("hate", "group_threat"),
    "Threats": ("threat", "harm_wish", "group_threat"),
}


def report(data: Path) -> None:
    toxic_bert = NamedClassifier("unitary/toxic-bert").fit()
    head("Test files", "Measure", "Flagdesk", "Reference")
    germeval(data)
    for name, title in (("olid", "OLID A"), ("offenseval2020", "OffensEval 2020 A")):
        texts, labels, _ = zip(*load_corpus(data, name, "test"), strict=True)
        theirs = measure(labels, toxic_bert.predict(texts)).macro_f1.value
        binary_rows(title, labels, score(texts), f"toxic-bert {percent(theirs)}")
    hatecheck(data, toxic_bert)
    comments = load_toxic_spans(data, "test")
    word_list = f"the starter lexicon {percent(span_f1(comments, '--model', 'lexicon'))}"
    row("Toxic Spans, character F1", percent(span_f1(comments)), word_list)
    held_out_sentences()


def binary_rows(title: str, labels: Sequence[bool], records: list[dict[str, Any]], reference: str) -> None:
    # A post taken for a third language has no score, and is held for a person.
    scores = [1.0 if each["score"] is None else each["score"] for each in records]
    found = measure(labels, [each["flagged"] for each in records], scores)
    value, low, high = map(percent, found.macro_f1)
    row(f"{title}, macro-F1", f"{value} ({low} to {high})", reference)
    row(f"{title}, calibration error", f"{found.calibration_error:.3f}", "")


def germeval(data: Path) -> None:
    """The task's own F is the harmonic mean of macro precision and recall. It counts threats as abuse."""
    texts, labels, categories = zip(*load_corpus(data, "germeval2018", "test"), strict=True)
    records = score(texts)
    binary_rows("GermEval 2018", labels, records, "winner 76.7 (published)")
    truth = [category or "other" for category in categories]
    found = [(each["category"] or "other").replace("threat", "abuse") for each in records]
    precision, recall, mean = (
        f(truth, found, average="macro") for f in (precision_score, recall_score, f1_score)
    )
    official = percent(2 * precision * recall / (precision + recall))
    row(
        "GermEval 2018 fine, the task's F",
        f"{official} (macro-F1 {percent(mean)})",
        "winner 52.7 (published)",
    )


def hatecheck(data: Path, toxic_bert: NamedClassifier) -> None:
    with (data / "hatecheck_en/test_suite_cases.csv").open(encoding="utf-8", newline="") as file:
        cases = list(csv.DictReader(file))
    cases = [case for case in cases if case["functionality"].endswith(sum(_HATECHECK.values(), ()))]
    texts = [case["test_case"] for case in cases]
    records, theirs = score(texts), toxic_bert.predict(texts)
    ours = np.array([each["flagged"] for each in records])
    rows = {
        title: [case["functionality"].endswith(ends) for case in cases] for title, ends in _HATECHECK.items()
    }
    for title, chosen in rows.items():
        reference = f"toxic-bert {percent(theirs[chosen].mean())}%"
        row(f"HateCheck, {title} flagged", f"{percent(ours[chosen].mean())}%", reference)
    as_threat = np.array([each["category"] == "threat" for each in records])[rows["threats"]]
    row("HateCheck, threats given the category threat", f"{percent(as_threat.mean())}%", "")


def span_f1(comments: list[SpanExample], *options: str) -> float:
    """The task's measure: the mean over comments, where marking nothing in an unmarked one scores 1."""
    scores = []
    records = score([comment.text for comment in comments], "--explain", *options)
    for (_, truth), record in zip(comments, records, strict=True):
        marked = {offset for span in record["spans"] for offset in range(span["start"], span["end"])}
        scores.append(2 * len(marked & truth) / (len(marked) + len(truth)) if marked or truth else 1)
    return float(np.mean(scores))


def held_out_sentences() -> None:
    head("Written sentences whose lines were held out: share flagged", "Language", *_WRITTEN)
    for language in ("en", "de"):
        sentences = [each for each in written_sentences(language, 10, seed=99) if is_validation(each.line)]
        flagged = np.array([each["flagged"] for each in score([each.text for each in sentences])])
        groups = (flagged[[each.kind in kinds for each in sentences]] for kinds in _WRITTEN.values())
        row(language, *(f"{percent(group.mean())}% of {len(group)}" for group in groups))
