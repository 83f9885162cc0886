"""Times each command that needs no model, from start to end, on a site of a few posts.

Usage: python -m benchmarks.commands
"""

import tempfile
from pathlib import Path

from benchmarks.files import measure
from benchmarks.markdown import head, row
from tests.fixtures.quick_commands import quick_commands


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder) / "home"
        measure(home, "migrate")
        head("Commands", "Command", "CPU", "Peak memory")
        for command in quick_commands(Path(folder)):
            row(f"`{command[0]}`", measure(home, *command))


if __name__ == "__main__":
    main()
