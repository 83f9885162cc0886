import re
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from classifiers import recipes
from moderation.scoring.catalogue import activate_model, check_name, named_version, store_model, warm_model
from moderation.scoring.console import progress_lines
from moderation.scoring.examples import file_examples, stored_examples

# These go to the recipe under the same name, if they are given.
RECIPE_OPTIONS = ("start", "encoder", "groups", "most_features", "sampling")


class Command(BaseCommand):
    help = "Train a model that --model NAME then finds. Without FILE, on the stored labels."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, nargs="?", metavar="FILE")
        parser.add_argument("--name", required=True, help="training under a used name adds a version")
        parser.add_argument("--language", required=True, type=str.lower, help="such as en or de")
        parser.add_argument("--recipe", default="default", choices=sorted(recipes.RECIPES))
        parser.add_argument("--activate", action="store_true", help="let it score the language's new posts")
        parser.add_argument("--start", metavar="NAME", help="go on from this model, such as fast")
        parser.add_argument("--encoder", help="train a new adapter for this hub model or folder")
        haua = parser.add_argument_group("options of the recipe haua")
        haua.add_argument(
            "--groups", type=lambda names: names.split(","), help="such as c3,w1 (default: all)"
        )
        haua.add_argument("--most-features", type=int, help="per post; 0 keeps all (default: 100)")
        haua.add_argument("--sampling", choices=("none", "under", "over"), help="(default: over)")

    def handle(
        self, *, file: Path | None, name: str, language: str, recipe: str, activate: bool, **options: Any
    ) -> None:
        check_name(name)
        if not re.fullmatch(r"[a-z]{2,3}", language):
            raise CommandError(f"{language!r} is not a language code. Give one such as en or de.")
        given = {option: options[option] for option in RECIPE_OPTIONS if options[option] is not None}
        if start := given.get("start"):
            if (version := named_version(start, language)) is None:
                raise CommandError(f"There is no model named {start!r} for the language {language!r}.")
            given["start"] = warm_model(version)
        examples = file_examples(file, language) if file else stored_examples(language)
        offensive = sum(example.offensive for example in examples)
        self.say(f"Found {len(examples):,} labelled posts in {language!r}, {offensive:,} of them offensive.")
        model = recipes.train(recipe, examples, language, progress_lines(self.stderr), **given)
        details = {"posts": len(examples), "offensive": offensive}
        version = store_model(None, model, name, language, recipe=recipe, details=details)
        if activate:
            activate_model(None, version)
        self.say(
            f"Trained {version}. " + ("It scores new posts." if activate else f"Use it with --model {name}.")
        )

    def say(self, message: str) -> None:
        self.stderr.write(message, style_func=str)
