"""Rebuilds a shipped default model: `python -m classifiers.starter.default.rebuild DATA LANGUAGE WORK`."""

import argparse
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

from classifiers.cascade.model import CascadeClassifier, Labels
from classifiers.cascade.rules import Rules
from classifiers.fast.model import FastClassifier
from classifiers.starter import STARTER_ROOT, starter_folder
from classifiers.starter.default.choosing import choose_rules, validation_sets
from classifiers.starter.default.encoders import ENCODERS
from classifiers.starter.default.rounds import train_rounds
from classifiers.storage import load_model, save_model
from classifiers.transformer.adapter import Adapter
from classifiers.transformer.heads import ATTRIBUTES
from classifiers.values import CATEGORIES


def without_rules(language: str, weights: Mapping[str, NDArray[Any]]) -> CascadeClassifier:
    fast = load_model(starter_folder("fast", language))
    assert isinstance(fast, FastClassifier)
    adapter = Adapter(*ENCODERS[language], weights)
    return CascadeClassifier(language).assemble(fast, adapter, Rules([]), Labels(CATEGORIES, ATTRIBUTES))


def build(data: Path, language: str, work: Path) -> CascadeClassifier:
    model = without_rules(language, train_rounds(data, language, work, _show))
    sets = validation_sets(data, language)
    surveys = {name: model.survey([each.text for each in examples]) for name, examples in sets.items()}
    return model.follow(choose_rules(sets, surveys))


def _show(done: int, total: int, step: str) -> None:
    print(f"{step}: {done} of {total}", end="\n" if done == total else "\r", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the public corpora")
    parser.add_argument("language", choices=ENCODERS)
    parser.add_argument("work", type=Path, help="a folder for checkpoints; a second run goes on from them")
    options = parser.parse_args()
    options.work.mkdir(parents=True, exist_ok=True)
    save_model(build(**vars(options)), STARTER_ROOT / "default" / options.language)


if __name__ == "__main__":
    main()
