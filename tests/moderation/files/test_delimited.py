import csv
import io
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from moderation.files.errors import FileError
from moderation.files.posts import read_posts

CLEAN = 'id,text,label\n1,"Grüße, £5",NOT\n2,you idiot,OFF\n'
POSTS = [("1", "Grüße, £5", False), ("2", "you idiot", True)]


def summary(path, bad=None):
    posts = read_posts(path) if bad is None else read_posts(path, on_bad=bad.append)
    return [(post.id, post.text, post.label and post.label.offensive) for post in posts]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(save, encoding, line_end):
    assert summary(save(CLEAN.replace("\n", line_end).encode(encoding))) == POSTS


def test_windows_encoding_that_shows_only_late(save):
    content = "id,text\n" + "".join(f"{n},{'plain ' * 200}\n" for n in range(1000)) + "x,Grüße\n"
    assert summary(save(content.encode("cp1252")))[-1] == ("x", "Grüße", None)


def test_a_row_in_another_encoding_is_reported(save):
    bad = []
    assert summary(save(CLEAN.encode() + "3,süß,NOT\n".encode("cp1252")), bad) == POSTS
    assert [row.number for row in bad] == [4]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "id;text;label\n1;Grüße, £5;NOT\n2;you idiot;OFF\n"),
        ("a.csv", "sep=;\nid;text;label\n1;Grüße, £5;NOT\n2;you idiot;OFF\n"),
        ("a.csv", "Comments of March\n\n" + CLEAN),
        ("a.csv", "Comments of March,,\n,,\n" + CLEAN + ",,\n,,\n"),
        ("a.csv", "# Exported: 2024-01-01, 10:00\n# Source: forum\n" + CLEAN),
        ("a.txt", CLEAN),
        ("a", CLEAN),
        ("a.csv", CLEAN.replace("id,text,label", "ID,Text, Label ")),
        ("a.csv", 'id, text, label\n1, "Grüße, £5", NOT\n2, you idiot, OFF\n'),
        ("a.csv", CLEAN.replace("\n", ",\n")),
        ("a.csv", 'id,text,label\n1,"Grüße, £5",NOT,\n2,you idiot,OFF,\n'),
        ("a.csv", "label\ttweet\tTweet ID\nno\tGrüße, £5\t1\n \nYES\tyou idiot\t2"),
        ("a.csv", CLEAN.split("\n", 1)[1]),
        ("a.csv", f"```csv\n{CLEAN}```\n"),
    ],
)
def test_spreadsheet_habits(save, name, content):
    assert summary(save(content, name)) == POSTS


def test_a_zip_with_one_member(tmp_path):
    with zipfile.ZipFile(tmp_path / "posts.zip", "w") as archive:
        archive.writestr("folder/posts.csv", CLEAN)
        archive.writestr("__MACOSX/._posts.csv", "x")
    assert summary(tmp_path / "posts.zip") == POSTS


def test_values_are_not_coerced(save):
    posts = summary(save("id,text\n1234567890123456789,NA\n,null\n007,007\n"))
    assert [text for _, text, _ in posts] == ["NA", "null", "007"]
    assert (posts[0][0], posts[2][0]) == ("1234567890123456789", "007")


def test_a_ragged_first_row_is_reported_and_nothing_shifts(save):
    bad = []
    assert summary(save(CLEAN.replace("\n", "\n0,well, well,OFF\n", 1)), bad) == POSTS
    assert [row.number for row in bad] == [2]
    assert "expected 3 columns, found 4" in bad[0].reason


def test_a_bad_row_raises_unless_the_caller_takes_it(save):
    with pytest.raises(FileError, match="Row 4: the text is empty"):
        summary(save(CLEAN + "3,,NOT\n"))


@pytest.mark.parametrize("separator", ["\t", ","])
@pytest.mark.parametrize("later", ["plain", 'a "quoted" word'])
def test_a_stray_quote_swallows_nothing(save, separator, later):
    content = f'id|text\n1|"never closed\n2|{later}\n3|last\n'.replace("|", separator)
    assert [text for _, text, _ in summary(save(content))] == ['"never closed', later, "last"]


def test_two_stray_quotes_in_tsv_stay_two_posts(save):
    assert len(summary(save('id\ttext\n1\t"opens\n2\tcloses"\n', "a.tsv"))) == 2


def test_a_nul_byte_is_dropped(save):
    assert summary(save("id,text\n1,id\0iot\n")) == [("1", "idiot", None)]


@pytest.mark.parametrize(
    "lines",
    [
        ["hello, you", "well, no", '"quoted"', "[deleted]"],
        ["[deleted]", "a;b", "text"],
        ["comment, please", "nice day", "good night"],
    ],
)
def test_plain_text_is_one_post_a_line(save, lines):
    assert [text for _, text, _ in summary(save("\n".join(lines), "a.txt"))] == lines


def test_a_single_column_keeps_its_commas(save):
    path = save('text\nwell, no\n"two\nlines"\nyes, sure\n')
    assert [text for _, text, _ in summary(path)] == ["well, no", "two\nlines", "yes, sure"]


texts = st.text("ab ,;\t\"\n'ü😀", min_size=1, max_size=12).filter(str.strip)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(texts, min_size=1, max_size=5), st.sampled_from(",;"), st.sampled_from([0, 1]))
def test_whatever_a_csv_writer_saves_comes_back(tmp_path_factory, texts, separator, quoting):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator, quoting=quoting).writerows([("id", "text"), *enumerate(texts)])
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(buffer.getvalue().encode())
    assert [post.text for post in read_posts(path)] == texts


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(
        st.sampled_from([*(bytes([b]) for b in b'\0\xff\xfe,;\t"\n\r{}[]:1 '), b"text", b'"id"']), max_size=25
    ),
    st.sampled_from(["csv", "txt", "json", "jsonl", "xlsx"]),
)
def test_any_bytes_give_storable_posts_or_a_message(tmp_path_factory, pieces, suffix):
    path = tmp_path_factory.getbasetemp() / f"noise.{suffix}"
    path.write_bytes(b"".join(pieces))
    try:
        assert all(b"\0" not in post.text.encode() for post in read_posts(path, on_bad=lambda _: None))
    except FileError as error:
        assert str(error).encode()
