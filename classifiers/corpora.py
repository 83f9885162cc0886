"""Loaders for the public corpora, given the folder that holds them.

A corpus has up to three splits. `test` is its published test file. `validation` is a fixed tenth of its
training file, for calibration and thresholds: no shipped model trains on it. `train` is the rest.
No text of any test file is in `train` or `validation`.
"""

import csv
import html
import json
import re
import zlib
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from classifiers.values import CATEGORIES, Example, ModelError

Split = Literal["train", "validation", "test"]
Reader = Callable[[Path], Iterator[Example]]


class Corpus(NamedTuple):
    language: str
    read_training: Reader | None
    read_test: Reader | None = None


class SpanExample(NamedTuple):
    text: str
    offsets: frozenset[int]


def load_corpus(data: Path, name: str, split: Split) -> list[Example]:
    """One split of the corpus `name`; empty if the corpus has no such split."""
    corpus = CORPORA[name]
    if split == "test":
        return list(corpus.read_test(data)) if corpus.read_test else []
    wanted = split == "validation"
    return [example for example in load_training_file(data, name) if is_validation(example.text) == wanted]


def load_training_file(data: Path, name: str) -> list[Example]:
    """`train` and `validation` together, in file order."""
    read = CORPORA[name].read_training
    test_keys = keys_of_test_texts(data)
    return [example for example in read(data) if text_key(example.text) not in test_keys] if read else []


def load_toxic_spans(data: Path, split: Split) -> list[SpanExample]:
    rows = _rows(data / "toxic_spans" / ("tsd_trial.csv" if split == "test" else "tsd_train.csv"))
    examples = [SpanExample(row["text"], frozenset(json.loads(row["spans"]))) for row in rows]
    if split == "test":
        return examples
    wanted, test_keys = split == "validation", keys_of_test_texts(data)
    return [e for e in examples if is_validation(e.text) == wanted and text_key(e.text) not in test_keys]


def load_unlabelled(data: Path, language: str) -> list[str]:
    """Posts in `language` whose labels, if they have any, are not read. None is in a test file."""
    if language == "de":
        texts = [row["comment"] for row in _rows(data / "german_text/flausch_comments.csv")]
        texts += [row["tweet"] for row in _rows(data / "german_text/polly_withhate_dez16-20.csv", tabs=True)]
    else:
        texts = [row["tweet"] for row in _rows(data / "solid/testset-taska.tsv")]
        texts += [
            example.text for name in corpus_names(language) for example in load_training_file(data, name)
        ]
    return [repair(text) for text in texts if text and text_key(text) not in keys_of_test_texts(data)]


def corpus_names(language: str) -> list[str]:
    """The corpora in `language` that have a training file."""
    return [name for name, corpus in CORPORA.items() if corpus.language == language and corpus.read_training]


def is_validation(text: str) -> bool:
    """Decided by the text alone, so that a copy in another corpus falls on the same side."""
    return zlib.crc32(text_key(text).encode()) % 10 == 0


def text_key(text: str) -> str:
    """Equal for copies that differ only in case, punctuation, mentions or links."""
    return re.sub(r"@\w+|https?://\S+|\burl\b|[\W_]", "", text.lower())


def repair(text: str) -> str:
    """Undo the corpora's escapes, so that a text reads as it was posted."""
    text = re.sub(r"<U\+([0-9A-F]{4,8})>", lambda match: chr(int(match[1], 16)), text)
    text = re.sub(r" ?\|LBR\| ?", "\n", text).replace("<user>", "@USER").replace("<url>", "URL")
    return html.unescape(text)


@cache
def keys_of_test_texts(data: Path) -> frozenset[str]:
    readers = [corpus.read_test for corpus in CORPORA.values() if corpus.read_test]
    texts = [example.text for read in readers for example in read(data)]
    texts += [example.text for example in load_toxic_spans(data, "test")]
    return frozenset(map(text_key, texts))


def _read(path: Path) -> str:
    if not path.is_file():
        raise ModelError(f"The data folder lacks {path}.")
    return path.read_text(encoding="utf-8-sig")


def _rows(path: Path, columns: list[str] | None = None, tabs: bool = False) -> Iterator[dict[str, str]]:
    lines = re.findall(r"[^\n]*\n|[^\n]+", _read(path))
    return csv.DictReader(lines, columns, delimiter="\t" if tabs or path.suffix == ".tsv" else ",")


def _germeval(file: str) -> Reader:
    def read(data: Path) -> Iterator[Example]:
        for line in _read(data / file).strip("\n").split("\n"):
            text, coarse, fine = line.rsplit("\t", 2)
            category = fine.strip().lower()
            yield Example(repair(text), coarse == "OFFENSE", category if category in CATEGORIES else None)

    return read


def _germeval2021(data: Path) -> Iterator[Example]:
    for row in _rows(data / "germeval2021/GermEval21_TrainData.csv"):
        yield Example(repair(row["comment_text"]), row["Sub1_Toxic"] == "1")


def _gahd(data: Path) -> Iterator[Example]:
    for row in _rows(data / "gahd/gahd.csv"):
        hateful = row["label"] == "1"
        yield Example(repair(row["text"]), hateful, "abuse" if hateful else None)


def _olid_category(targeting: str | None, target: str | None) -> str | None:
    """Untargeted offence is profanity, offence against a group is abuse, and the rest are insults."""
    if targeting == "TIN":
        return "abuse" if target == "GRP" else "insult"
    return "profanity" if targeting == "UNT" else None


def _olid(data: Path) -> Iterator[Example]:
    for row in _rows(data / "olid/olid-training-v1.0.tsv"):
        category = _olid_category(row["subtask_b"], row["subtask_c"])
        yield Example(repair(row["tweet"]), row["subtask_a"] == "OFF", category)


def _offenseval_labels(path: Path) -> dict[str, str]:
    return {row["id"]: row["label"] for row in _rows(path, ["id", "label"])}


def _olid_test(data: Path) -> Iterator[Example]:
    a, b, c = (_offenseval_labels(data / f"olid/labels-level{level}.csv") for level in "abc")
    for row in _rows(data / "olid/testset-levela.tsv"):
        key = row["id"]
        yield Example(repair(row["tweet"]), a[key] == "OFF", _olid_category(b.get(key), c.get(key)))


def _offenseval2020_test(data: Path) -> Iterator[Example]:
    labels = _offenseval_labels(data / "offenseval2020/englishA-goldlabels.csv")
    for row in _rows(data / "offenseval2020/test_a_tweets.tsv"):
        yield Example(repair(row["tweet"]), labels[row["id"]] == "OFF")


def _davidson(data: Path) -> Iterator[Example]:
    for row in _rows(data / "davidson/labeled_data.csv"):
        yield Example(repair(row["tweet"]), row["class"] != "2", "abuse" if row["class"] == "0" else None)


def _md_agreement(data: Path) -> Iterator[Example]:
    # The dev file stays unused: the benchmark of doubtful labels needs items that no shipped model saw.
    for item in json.loads(_read(data / "md_agreement/MD-Agreement_train.json")).values():
        yield Example(repair(item["text"]), item["hard_label"] == "1")


def _hatecheck_test(data: Path) -> Iterator[Example]:
    for row in _rows(data / "hatecheck_en/test_suite_cases.csv"):
        hateful = row["label_gold"] == "hateful"
        yield Example(row["test_case"].strip(), hateful, "abuse" if hateful else None)


CORPORA = {
    "germeval2018": Corpus(
        "de",
        _germeval("germeval2018/germeval2018.training.txt"),
        _germeval("germeval2018/germeval2018.test.txt"),
    ),
    "germeval2019": Corpus("de", _germeval("germeval2019/germeval2019_training_subtask12.txt")),
    "germeval2021": Corpus("de", _germeval2021),
    "gahd": Corpus("de", _gahd),
    "olid": Corpus("en", _olid, _olid_test),
    "offenseval2020": Corpus("en", None, _offenseval2020_test),
    "davidson": Corpus("en", _davidson),
    "md_agreement": Corpus("en", _md_agreement),
    "hatecheck": Corpus("en", None, _hatecheck_test),
}
