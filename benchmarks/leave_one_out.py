"""How the default recipe does on a corpus that it never saw: `python -m benchmarks.leave_one_out DATA`.

A short training on 4,000 of the other corpora's texts stands in for a whole rebuild. Its fast tier is
trained on the same texts. Corpora draw the line differently, so the figure is the AUC.
"""

import argparse
from pathlib import Path
from random import Random

from sklearn.metrics import roc_auc_score

from benchmarks.markdown import head, percent, row
from classifiers.cascade.model import CascadeClassifier, Labels
from classifiers.cascade.rules import Exit, Rules
from classifiers.corpora import load_corpus
from classifiers.fast.model import FastClassifier
from classifiers.starter import starter_folder
from classifiers.starter.default import english, german
from classifiers.starter.default.encoders import ENCODERS
from classifiers.storage import load_model
from classifiers.transformer import hub
from classifiers.transformer.adapter import Adapter
from classifiers.transformer.loop import Schedule
from classifiers.transformer.teaching import teach

LEFT_OUT = {"en": (english, "md_agreement"), "de": (german, "germeval2021")}
_TEXTS = 4000


def trained_without(data: Path, language: str) -> CascadeClassifier:
    (source, left_out), random = LEFT_OUT[language], Random(0)
    corpora = source.corpus_lessons(data, random)
    lessons = random.sample([each for name in corpora if name != left_out for each in corpora[name]], _TEXTS)
    fast = FastClassifier(language).fit([each.text for each in lessons], [each.offensive for each in lessons])
    weights = teach(hub.fetch(*ENCODERS[language]), lessons, Schedule(1, 16, 6e-4, 20, batches_per_step=2))
    adapter = Adapter(*ENCODERS[language], weights)
    return CascadeClassifier(language).assemble(fast, adapter, Rules([Exit()] * 4), Labels([], []))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the public corpora")
    data = parser.parse_args().data
    head(
        "AUC on the validation split",
        "Left out",
        "Fast tier without it",
        "Cascade without it",
        "Shipped model",
    )
    for language, (_, name) in LEFT_OUT.items():
        texts, labels, _ = zip(*load_corpus(data, name, "validation"), strict=True)
        model = trained_without(data, language)
        models = (model.fast_, model, load_model(starter_folder("default", language)))
        row(name, *(percent(roc_auc_score(labels, each.predict_proba(texts)[:, 1])) for each in models))


if __name__ == "__main__":
    main()
