from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from classifiers.recipes import RECIPES
from classifiers.values import Example
from moderation.files.noisy import is_noisy
from moderation.files.writers import jsonl_chunks
from moderation.scoring.catalogue import activate_model, check_name
from moderation.scoring.console import progress_lines
from moderation.scoring.examples import file_examples
from moderation.scoring.learning.training import keep_trained, stored_examples, train_version
from moderation.scoring.research.named import check_language
from moderation.scoring.research.options import (
    add_recipe_options,
    add_sampling_options,
    given_options,
    load_options,
)


class Command(BaseCommand):
    help = "Train a model that --model NAME then finds. Without FILE, on the stored labels."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, nargs="?", metavar="FILE")
        parser.add_argument("--name", required=True, help="training under a used name adds a version")
        parser.add_argument("--language", required=True, type=str.lower, help="such as en or de")
        parser.add_argument("--recipe", default="default", choices=sorted(RECIPES))
        parser.add_argument("--activate", action="store_true", help="let it score the language's new posts")
        parser.add_argument("--labels", type=Path, metavar="FILE", help="a second file of ids and labels")
        add_recipe_options(parser)
        add_sampling_options(parser)

    def handle(
        self, *, file: Path | None, labels: Path | None, name: str, language: str, recipe: str, **options: Any
    ) -> None:
        check_name(name)
        check_language(language)
        if labels and not file:
            raise CommandError("The option --labels needs a FILE of posts.")
        progress = progress_lines(self.stderr)
        given = given_options(recipe, options)
        start = given.pop("start", None)
        given = load_options(given, language, progress)
        if recipe == "hitachi":
            from moderation.scoring.research.hitachi import HitachiRun

            run = HitachiRun(language, given, progress, self.say)
            if file and not labels and is_noisy(file):
                sample = run.sample_noisy(file)
            else:
                sample = run.sample_labelled(self.examples(file, labels, language, recipe))
            if options["sample_only"]:
                rows = (
                    {"text": text, "label": "OFF" if y else "NOT"} for text, y in zip(*sample, strict=True)
                )
                for chunk in jsonl_chunks(rows):
                    self.stdout.write(chunk.decode())
                return
            counts = {"posts": len(sample.y), "offensive": int(sample.y.sum())}
            version = keep_trained(
                None, run.train(sample, name), name, language, recipe, sample.texts, counts
            )
        else:
            examples = self.examples(file, labels, language, recipe) if file else None
            version = train_version(None, name, language, recipe, progress, examples, start, **given)
        if options["activate"]:
            activate_model(None, version)
        use = "It scores new posts." if options["activate"] else f"Use it with --model {name}."
        self.say(f"Trained {version}. {use}")

    def examples(self, file: Path | None, labels: Path | None, language: str, recipe: str) -> list[Example]:
        examples = file_examples(file, language, labels) if file else stored_examples(language, recipe)
        offensive = sum(example.offensive for example in examples)
        self.say(f"Found {len(examples):,} labelled posts in {language!r}, {offensive:,} of them offensive.")
        return examples

    def say(self, message: str) -> None:
        self.stderr.write(message, style_func=str)
