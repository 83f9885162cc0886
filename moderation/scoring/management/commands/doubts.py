from argparse import ArgumentParser
from pathlib import Path
from typing import TYPE_CHECKING, Any

from django.core.management import BaseCommand

from classifiers.quality.values import Doubt, LabelledPost
from moderation.files.writers import jsonl_chunks
from moderation.scoring.catalogue import languages_of
from moderation.scoring.console import progress_lines
from moderation.scoring.examples import LabelledFile, with_languages
from moderation.scoring.research.named import check_language, named_model

if TYPE_CHECKING:
    from classifiers.base import TextClassifier

LABELS = {True: "OFF", False: "NOT"}


class Command(BaseCommand):
    help = "Rank a file's labels by how likely they are wrong. Prints JSON Lines, the most doubtful first."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, metavar="FILE")
        parser.add_argument("--language", type=str.lower, help="such as en or de (default: detect it)")
        parser.add_argument("--labels", type=Path, metavar="FILE", help="a second file of ids and labels")
        parser.add_argument(
            "--model",
            default="default",
            choices=("default", "fast", "none"),
            help="the shipped model that helps; a trained one may have seen the labels",
        )

    def handle(
        self, *, file: Path, labels: Path | None, language: str | None, model: str, **options: Any
    ) -> None:
        if language:
            check_language(language)
        rows, progress = list(LabelledFile(file, labels)), progress_lines(self.stderr)

        from classifiers.quality.doubts import rank_doubts

        def shipped(code: str) -> "TextClassifier | None":
            return (
                named_model(model, code, progress)
                if model != "none" and code in languages_of(model)
                else None
            )

        # Posts go by their place in the file, since its ids may repeat.
        texts = with_languages([(language or row.language, row.text) for row in rows])
        posts = [
            LabelledPost(place, text, rows[place].offensive, code) for place, (code, text) in enumerate(texts)
        ]
        ids = {post.id: row.id for post, row in zip(posts, rows, strict=True)}
        for chunk in jsonl_chunks(as_record(doubt, ids) for doubt in rank_doubts(posts, shipped, progress)):
            self.stdout.write(chunk.decode())


def as_record(doubt: Doubt, ids: dict[Any, str]) -> dict[str, object]:
    return {
        "id": ids[doubt.id],
        "label": LABELS[doubt.offensive],
        "suggested": LABELS[doubt.suggested],
        "doubt": doubt.doubt,
        "score": doubt.score,
        "reasons": [
            {"kind": kind, "text": text, "ids": [ids[other] for other in others]}
            for kind, text, others in doubt.reasons
        ],
    }
