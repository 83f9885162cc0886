"""Measures the default models through `flagdesk score`, beside their references.

Usage: python -m benchmarks.models DATA [--only accuracy|speed]
"""

import argparse
from pathlib import Path

from django.core.management import call_command

from benchmarks import model_accuracy, model_speed
from benchmarks.sites import fresh_site

PARTS = {"speed": model_speed.report, "accuracy": model_accuracy.report}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with the public corpora")
    parser.add_argument("--only", choices=PARTS)
    options = parser.parse_args()
    with fresh_site():
        call_command("fetch_models")
        for name in [options.only] if options.only else PARTS:
            PARTS[name](options.data)


if __name__ == "__main__":
    main()
