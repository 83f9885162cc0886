"""Peak memory and time of `flagdesk train --recipe hitachi --sample-only` on a file of SOLID's size.

    python -m benchmarks.hitachi_stream --rows 9000000 [OPTIONS OF TRAIN]

The rows are made up. As in SOLID, about 16% are offensive and 27% lie within the paper's bounds.
"""

import argparse
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

BLOCK = 100_000
FILLER = "@USER so this is about as long as a tweet, with an emoji 🙂 and a few more words in it"


def write_rows(path: Path, count: int) -> None:
    random = np.random.default_rng(0)
    with path.open("w", encoding="utf-8") as file:
        file.write("id\ttext\taverage\tstd\n")
        for first in range(0, count, BLOCK):
            numbers = range(first, min(first + BLOCK, count))
            averages, stds = (random.integers(0, most, len(numbers)).tolist() for most in (5950, 3700))
            file.writelines(
                f"{10**18 + number}\t{FILLER} {number}\t0.{average:04}\t0.{std:04}\n"
                for number, average, std in zip(numbers, averages, stds, strict=True)
            )


def main(rows: int, options: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "solid.tsv")
        write_rows(path, rows)
        command = [sys.executable, "-m", "moderation.site", "train", str(path), "--sample-only", *options]
        command += ["--recipe", "hitachi", "--name", "stream", "--language", "en"]
        subprocess.run(
            command, stdout=subprocess.DEVNULL, env=os.environ | {"FLAGDESK_HOME": folder}, check=True
        )
        used = resource.getrusage(resource.RUSAGE_CHILDREN)
        print(
            f"{rows:,} rows, {path.stat().st_size / 1e6:,.0f} MB: "
            f"peak memory {used.ru_maxrss * 1024 / 1e6:.0f} MB, "
            f"{used.ru_utime + used.ru_stime:.0f} CPU seconds"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=9_000_000)
    own, others = parser.parse_known_args()
    main(own.rows, others)
