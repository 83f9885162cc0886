"""Labelled training sentences for what the public corpora lack. README.md describes the files."""

import csv
import random
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

_FOLDER = Path(__file__).parent
_CHOICE = re.compile(r"\[(.*?)\]")


class Sentence(NamedTuple):
    text: str
    offensive: bool
    category: str | None
    kind: str
    # The source line with its slots unfilled. Split on it, so that a hold-out shares no line with training.
    line: str
    # The group that filled the slots; None if the line has none.
    group: str | None


def written_sentences(language: str, fills: int = 3, seed: int = 0) -> list[Sentence]:
    """Each line with slots `fills` times, each time for another group; likewise each line with choices."""
    table = _FOLDER / f"groups_{language}.tsv"
    if not table.is_file():
        raise ValueError(f"There are no written sentences in the language {language!r}.")
    groups = _rows(table)
    if not 1 <= fills <= len(groups):
        raise ValueError(f"fills must be between 1 and {len(groups)}, not {fills}.")
    rng = random.Random(seed)
    # One deck per label, so that no group is more frequent than another on either side.
    decks = {label: _deal(groups, fills, rng) for label in ("OFF", "NOT")}
    sentences = []
    for path in sorted(_FOLDER.glob(f"{language}_*.tsv")):
        for row in _rows(path):
            line = row["text"]
            plain = Sentence(line, row["label"] == "OFF", row["category"] or None, row["kind"], line, None)
            if "{" in line:
                for group in next(decks[row["label"]]):
                    sentences.append(
                        plain._replace(text=_fill(_choose(line, rng), group), group=group["group"])
                    )
            else:
                texts = dict.fromkeys(_choose(line, rng) for _ in range(fills))
                sentences += [plain._replace(text=text) for text in texts]
    return sentences


def group_names(language: str) -> list[str]:
    """Every form that fills a slot."""
    return sorted({name for group in _rows(_FOLDER / f"groups_{language}.tsv") for name in group.values()})


def _rows(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _deal(groups: list[dict[str, str]], size: int, rng: random.Random) -> Iterator[list[dict[str, str]]]:
    """Endless hands of different groups, using every group once before any is used again."""
    deck: list[dict[str, str]] = []
    while True:
        hand, deck = deck[:size], deck[size:]
        if len(hand) < size:
            fresh = rng.sample(groups, len(groups))
            extra = list(islice((group for group in fresh if group not in hand), size - len(hand)))
            hand += extra
            deck = [group for group in fresh if group not in extra]
        yield hand


def _choose(line: str, rng: random.Random) -> str:
    return _CHOICE.sub(lambda choice: rng.choice(choice[1].split("|")), line)


def _fill(line: str, group: dict[str, str]) -> str:
    capitalised = {slot.capitalize(): words[0].upper() + words[1:] for slot, words in group.items()}
    text = line.format(**group, **capitalised)
    return text.lower() if line.islower() else text
