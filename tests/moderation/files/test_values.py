from datetime import UTC, datetime

import pytest

from moderation.files.dates import AmbiguousDates, TimeReader
from moderation.files.errors import FileError
from moderation.files.numbers import parse_number
from moderation.files.posts import PostFile

TIME = datetime(2024, 3, 2, 18, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "cell",
    [
        "2024-03-02T18:30:00Z",
        "2024-03-02 20:30+0200",
        "2024/03/02 18:30",
        "02.03.2024 18:30",
        "2.3.24, 18:30",
        "2. März 2024 um 19:30 Uhr MEZ",
        "March 2, 2024 6:30 PM",
        "Sat Mar 02 18:30:00 +0000 2024",
        "Sat, 02 Mar 2024 19:30:00 GMT+0100",
        "1709404200",
        "1709404200000",
        "45353,770833333",
        "20240302183000",
    ],
)
def test_time_spellings(cell):
    assert TimeReader(list).read(cell) == TIME


@pytest.mark.parametrize(
    "cell", ["yesterday", "18:30", "March 2024", "31.02.2024", "7", "2024-03-02 18:30 XYZ"]
)
def test_what_is_not_a_whole_date_is_not_guessed(cell):
    with pytest.raises(FileError, match="is not a date"):
        TimeReader(list).read(cell)


@pytest.mark.parametrize(("first", "later"), [("02/03/2024", "25/03/2024"), ("3/2/2024", "3/25/2024")])
def test_later_rows_settle_the_date_order(save, first, later):
    post, _ = PostFile(save(f"text,date\na,{first} 18:30\nb,{later}\n")).posts()
    assert post.time == TIME


def test_an_ambiguous_date_stops_the_file_until_the_order_is_given(save):
    path = save("text,date\na,02/03/2024 18:30\n")
    with pytest.raises(AmbiguousDates, match="02/03/2024"):
        list(PostFile(path).posts(on_bad=lambda _: None))
    assert next(PostFile(path, day_first=True).posts()).time == TIME


def test_numbers():
    assert [parse_number(cell) for cell in ("0.25", " 0,25", "25 %", "2.5e-1")] == [0.25] * 4
    for cell in ("nan", "inf", "", "n/a"):
        with pytest.raises(FileError, match="not a number"):
            parse_number(cell)
