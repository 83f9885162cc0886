from argparse import ArgumentParser
from pathlib import Path
from typing import Any

import orjson
from django.core.management import BaseCommand, CommandError

from classifiers.recipes import RECIPES
from moderation.scoring.console import progress_lines
from moderation.scoring.examples import LabelledFile
from moderation.scoring.research.named import check_language
from moderation.scoring.research.options import add_recipe_options, given_options, load_options
from moderation.scoring.scorer import Scorer

FOLDS = 10


class Command(BaseCommand):
    help = "Print a model's metrics, confusion matrix and error types on a file of labelled posts."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add = parser.add_argument
        add("file", type=Path, metavar="FILE")
        add("--model", help="default, fast, lexicon or a trained model (default: the active one)")
        add("--language", type=str.lower, help="such as en or de (default: detect it)")
        add("--labels", type=Path, metavar="FILE", help="a second file of ids and labels")
        add("--html", type=Path, metavar="FILE", help="also write a report with charts, as one file")
        add("--json", action="store_true", help="print JSON instead of tables")
        add(
            "--recipe", choices=sorted(RECIPES), help="instead of a model: cross-validate this recipe on FILE"
        )
        add("--folds", type=int, help=f"of that cross-validation (default: {FOLDS})")
        add(
            "--hold-out",
            action="store_true",
            help="add figures at the class ratios 1:1, 1:2 and 1:4; "
            "with --recipe and no --folds, train only once",
        )
        add_recipe_options(parser)

    def handle(
        self,
        *,
        model: str | None,
        recipe: str | None,
        language: str | None,
        html: Path | None,
        **options: Any,
    ) -> None:
        folds, ratios, given = options["folds"], options["hold_out"], given_options(recipe, options)
        if language:
            check_language(language)
        if recipe and (model or not language):
            raise CommandError("The option --recipe needs --language, and takes the place of --model.")
        if folds is not None and not recipe:
            raise CommandError("Cross-validation trains new models, so --folds needs --recipe.")
        if html:
            check_report_path(html, options["file"], options["labels"])
        file, progress = LabelledFile(options["file"], options["labels"]), progress_lines(self.stderr)

        from classifiers.evaluation.report import as_data, as_html, as_text
        from moderation.scoring.research.evaluation import evaluate_model, evaluate_recipe

        if recipe and language:
            folds = FOLDS if folds is None and not ratios else folds
            loaded = load_options(given, language, progress)
            evaluation = evaluate_recipe(file, recipe, language, loaded, folds, ratios, progress)
        else:
            scorer = Scorer(model, downloads=progress)
            if language and scorer.version_for(language) is None:
                raise CommandError(f"There is no {model or 'active'} model for the language {language!r}.")
            evaluation = evaluate_model(file, scorer, language, ratios, progress)
        self.stdout.write(
            orjson.dumps(as_data(evaluation)).decode() if options["json"] else as_text(evaluation)
        )
        if html:
            html.write_text(as_html(evaluation), encoding="utf-8")
            self.stderr.write(f"Wrote {html}.", style_func=str)


def check_report_path(report: Path, *inputs: Path | None) -> None:
    if report.is_dir() or not report.parent.is_dir():
        raise CommandError(f"The report cannot be written to {report}. Name a file in a folder that exists.")
    if report.resolve() in [path.resolve() for path in inputs if path]:
        raise CommandError(f"The report would overwrite {report}. Name another file.")
