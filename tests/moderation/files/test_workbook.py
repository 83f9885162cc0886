import zipfile
from datetime import UTC, datetime

import openpyxl
import pytest

from moderation.files.errors import FileError
from moderation.files.posts import read_posts


def workbook(tmp_path, **sheets):
    book = openpyxl.Workbook()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(tmp_path / "posts.xlsx")
    return tmp_path / "posts.xlsx"


def test_the_table_is_found_on_a_later_sheet_below_a_title(tmp_path):
    noon = datetime(2024, 2, 1, 12, tzinfo=UTC)
    table = [
        [None, "March"],
        [],
        [None, "ID", "Text", "Label", "Date"],
        [None, 7.0, "two_x000D_\nlines", True, noon.replace(tzinfo=None)],
        [None, "007", "NA"],
    ]
    first, second = read_posts(workbook(tmp_path, Notes=[["Read me"]], Posts=table))
    assert (first.row, first.id, first.text, first.time) == (4, "7", "two\r\nlines", noon)
    assert first.label.offensive
    assert (second.id, second.text, second.label) == ("007", "NA", None)


def test_a_second_sheet_of_posts_is_not_dropped_silently(tmp_path):
    rows = [["id", "text"], [1, "hello"]]
    with pytest.raises(FileError, match="'March' and 'April'"):
        read_posts(workbook(tmp_path, March=rows, April=rows))


def test_a_workbook_that_unpacks_too_far_is_refused_unread(tmp_path):
    path = workbook(tmp_path, Posts=[["text"], ["hello"]])
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/padding.xml", b" " * 30_000_000)
    with pytest.raises(FileError, match="unpacks to 28 MB"):
        read_posts(path)


def test_damaged_workbooks(tmp_path, save):
    with pytest.raises(FileError, match="damaged"):
        read_posts(save(workbook(tmp_path, Posts=[["text"]]).read_bytes()[:900], "cut.xlsx"))
    with zipfile.ZipFile(tmp_path / "odd.xlsx", "w") as archive:
        archive.writestr("xl/workbook.xml", "<")
    with pytest.raises(FileError, match="damaged"):
        read_posts(tmp_path / "odd.xlsx")
