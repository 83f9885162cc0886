"""Input past each limit is refused by a process with too little memory to hold it."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from moderation.files.limits import MAX_POST_LENGTH, MB

READ_UNDER_CAP = """
import resource, sys
from moderation.files.errors import FileError
from moderation.files.posts import read_posts
import moderation.files.workbook

with open("/proc/self/statm") as status:
    cap = int(status.read().split()[0]) * resource.getpagesize() + 48 * 2**20
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for path in sys.argv[1:]:
    try:
        print(len(list(read_posts(path))))
    except FileError as error:
        print(error)
"""


def write(file, start, megabytes, end=b""):
    with file:
        file.write(start)
        for _ in range(megabytes):
            file.write(b"a" * MB)
        file.write(end)


@pytest.mark.skipif(sys.platform != "linux", reason="the cap is set from /proc")
def test_refusals_under_a_memory_cap(tmp_path, save):
    write((tmp_path / "row.csv").open("wb"), b"id,text\n1,", 64)
    write((tmp_path / "record.json").open("wb"), b'[{"text": "', 64, b'"}]')
    with zipfile.ZipFile(tmp_path / "packed.xlsx", "w", zipfile.ZIP_DEFLATED) as archive:
        write(archive.open("xl/workbook.xml", "w"), b"", 64)
    expected = {
        tmp_path / "row.csv": "longer than the limit of 2,000,000",
        tmp_path / "record.json": "longer than 2,000,000",
        tmp_path / "packed.xlsx": "unpacks to 64 MB",
        save("[" * 500_000, "deep.json"): "more than 50 levels",
        save("text\n" + "a" * (MAX_POST_LENGTH + 1), "long.csv"): "the limit is 100,000",
    }
    command = [sys.executable, "-c", READ_UNDER_CAP, *expected]
    result = subprocess.run(
        command, cwd=Path(__file__).parents[3], capture_output=True, text=True, timeout=60
    )
    assert not result.returncode, result.stderr
    for line, message in zip(result.stdout.splitlines(), expected.values(), strict=True):
        assert message in line
