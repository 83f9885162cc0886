"""The recipes' options, which `train` and `evaluate` share."""

from argparse import ArgumentParser
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from classifiers.hitachi.values import TRIALS, WARMUP_STEPS, Tuning
from classifiers.values import ModelError, Progress
from lexicon.terms import Term
from moderation.curation.term_files import read_term_fields
from moderation.scoring.examples import file_examples
from moderation.scoring.research.named import named_model

TUNING = ("encoder", "epochs", "batch_size", "learning_rate", "warmup_steps", "max_length", "seed")
SAMPLING = ("bounds", "validation", "trials", "clean", "most_posts", "sample_only")
OPTIONS = {
    "default": ("start", "encoder"),
    "fast": ("start", "validation"),
    "haua": ("groups", "most_features", "sampling"),
    "hitachi": ("words", *TUNING, *SAMPLING),
}


def add_recipe_options(parser: ArgumentParser) -> None:
    parser.add_argument("--start", metavar="NAME", help="default and fast: go on from this model")
    parser.add_argument("--encoder", help="default and hitachi: a hub name or a folder")
    haua = parser.add_argument_group("options of the recipe haua").add_argument
    haua("--groups", type=comma_separated, help="feature groups, such as c3,w1 (default: all)")
    haua("--most-features", type=int, help="per post; 0 keeps all (default: 100)")
    haua("--sampling", choices=("none", "under", "over"), help="(default: over)")
    hitachi = parser.add_argument_group("options of the recipe hitachi").add_argument
    hitachi(
        "--words", type=Path, metavar="FILE", help="rare terms that always flag (default: the shipped list)"
    )
    hitachi("--no-words", dest="words", action="store_const", const=(), help="no post-processing")
    hitachi("--epochs", type=int, help=f"(default: {Tuning.epochs})")
    hitachi("--batch-size", type=int, help=f"(default: {Tuning.batch_size})")
    hitachi("--learning-rate", type=float, help=f"(default: {Tuning.learning_rate})")
    hitachi("--warmup-steps", type=int, help=f"(default: {WARMUP_STEPS}, at most a tenth of the run)")
    hitachi("--max-length", type=int, help=f"in tokens (default: {Tuning.max_length})")
    hitachi("--seed", type=int, help=f"(default: {Tuning.seed})")


def add_sampling_options(parser: ArgumentParser) -> None:
    """Only for `train`: these bring in other files, which may hold a fold's test posts."""
    add = parser.add_argument_group("sampling in the recipe hitachi").add_argument
    add("--bounds", type=float, nargs=2, metavar=("LOW", "HIGH"), help="of the std (default: 0.1 0.2)")
    add(
        "--validation",
        type=Path,
        metavar="FILE",
        help="labelled posts to search for the bounds on; the recipe fast calibrates on them",
    )
    add("--trials", type=int, help=f"of that search (default: {TRIALS})")
    add("--clean", type=Path, metavar="FILE", help="posts to add; without labels, all count as offensive")
    add("--most-posts", type=int, help="the largest sample to train on (default: no limit)")
    add("--sample-only", action="store_const", const=True, help="print the sample as JSON Lines, and stop")


def comma_separated(names: str) -> list[str]:
    return [name.strip() for name in names.split(",") if name.strip()]


def given_options(recipe: str | None, options: Mapping[str, Any]) -> dict[str, Any]:
    """Those of a command's options that are a recipe's and were given."""
    given = {name: options[name] for own in OPTIONS.values() for name in own if options.get(name) is not None}
    for name in given.keys() - OPTIONS.get(recipe or "", ()):
        owners = " or ".join(each for each, own in OPTIONS.items() if name in own)
        raise ModelError(f"The option --{name.replace('_', '-')} needs --recipe {owners}.")
    return given


def load_options(given: Mapping[str, Any], language: str, downloads: Progress) -> dict[str, Any]:
    """The options with the models and files that they name."""
    loaded = dict(given)
    if "start" in given:
        loaded["start"] = named_model(given["start"], language, downloads)
    # Workers load the model from another working directory.
    if given.get("encoder") and (folder := Path(given["encoder"]).expanduser()).exists():
        loaded["encoder"] = str(folder.resolve())
    if "validation" in given:
        loaded["validation"] = file_examples(given["validation"], language)
    if given.get("words"):
        terms = (Term(**fields) for fields in read_term_fields(given["words"]))
        loaded["words"] = [term.text for term in terms if term.score]
    return loaded
