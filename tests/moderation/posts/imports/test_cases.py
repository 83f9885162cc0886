"""Faults that users of similar tools have reported, each through import and export."""

import csv
import io

import pytest
from django.core.management import CommandError

from moderation.jobs.sweep import work_off
from moderation.posts.models import Post
from tests.fixtures.imports import export_bytes, exported
from tests.fixtures.voting import INSULT, assign_posts, decide_as, vote

CLEAN = "id,text\n1,Grüße und £5\n2,Hello there\n"
POSTS = [("1", "Grüße und £5"), ("2", "Hello there")]


def exported_csv():
    return list(csv.DictReader(io.StringIO(export_bytes("csv").decode("utf-8-sig"), newline="")))


def problems(entry):
    return list(entry.problems.values_list("row", "reason"))


def test_values_are_not_coerced(import_file):
    import_file("id,text\n1234567890123456789,NA\n,null\n007,007\n")
    first, second, third = exported("id", "text")
    assert (first, second[1], third) == (("1234567890123456789", "NA"), "null", ("007", "007"))
    assert [(row["id"], row["text"]) for row in exported_csv()] == [first, second, third]


def test_half_an_emoji_and_a_nul_byte(import_file, admin, client_of):
    import_file('{"text": "cut \\ud83d", "a\\u0000": "\\ud83d"}\n{"text": "a\\u0000b"}\n', name="a.jsonl")
    import_file("id,text\n1,c\0d\n")
    assert exported("text") == [("cut \ufffd",), ("ab",), ("cd",)]
    assert len(exported_csv()) == 3
    assert "cut \ufffd" in client_of(admin).get("/posts/").text


def test_a_ragged_row_is_reported_and_nothing_shifts(import_file, capsys):
    entry = import_file("id,text,label\n1,one, two,OFF\n2,three,NOT\n3,four,OFF\n")
    assert exported("id", "text", "label") == [("2", "three", "NOT"), ("3", "four", "OFF")]
    assert [row for row, _ in problems(entry)] == [2]
    assert "Row 2: expected 3 columns, found 4." in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_encodings(import_file, encoding):
    import_file('id,text\n1,"Grüße, £5"\n'.encode(encoding))
    assert exported("text") == [("Grüße, £5",)]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("posts.csv", CLEAN.replace(",", ";")),
        ("posts.csv", "sep=;\n" + CLEAN.replace(",", ";")),
        ("posts.csv", "Comments of March\n" + CLEAN),
        ("posts.txt", CLEAN.replace(",", "\t")),
        ("posts.csv", CLEAN.replace("id,text", "ID,Text")),
    ],
)
def test_spreadsheet_habits(import_file, name, content):
    import_file(content, name=name)
    assert exported("id", "text") == POSTS


def test_two_files_with_the_same_ids(import_file):
    other = "id,text\n1,Another post\n3,A third\n"
    import_file(CLEAN)
    with pytest.raises(CommandError, match="would edit 1 of the stored posts"):
        import_file(other)
    assert exported("id", "text") == POSTS
    import_file(other, name="april.csv")
    assert exported("id", "text") == [*POSTS, ("1", "Another post"), ("3", "A third")]


def test_a_stray_quote(import_file):
    import_file('id\ttext\n1\t"never closed\n2\tsecond\n3\tthird\n', name="posts.tsv")
    assert exported("text") == [('"never closed',), ("second",), ("third",)]


@pytest.mark.parametrize("content", ["id,text,label\n1,same,NOT\n2,same,NOT\n", "text\nsame\nsame\n"])
def test_a_repeat_import_doubles_nothing_and_keeps_decisions(import_file, moderator, content):
    import_file(content)
    decide_as(moderator, Post.objects.earliest("pk"), "relabel:insult")
    before = exported()
    again = import_file(content)
    assert (again.stored, again.unchanged, exported()) == (0, 2, before)
    assert (before[0]["label"], before[0]["label_origin"]) == ("OFF", "decided")


def test_metadata_is_kept(import_file):
    import_file("id,text,label,channel\na,first,OFF,news\nb,second,,sport\n")
    assert exported("id", "label", "extra") == [
        ("a", "OFF", {"channel": "news"}),
        ("b", None, {"channel": "sport"}),
    ]
    assert [row["extra.channel"] for row in exported_csv()] == ["news", "sport"]


def test_two_votes_are_one_record(import_file, voters):
    import_file("id,text,label\n1,You idiot,NOT\n")
    work_off()
    post = Post.objects.get()
    assign_posts([post], votes=2)
    vote(voters[0], post, INSULT)
    vote(voters[1], post, INSULT)
    (record,) = exported()
    assert [each["label"] for each in record["votes"]] == ["OFF", "OFF"]
    assert len({each["annotator"] for each in record["votes"]}) == 2
    assert len(exported_csv()) == 1
    assert b"voter" not in export_bytes() + export_bytes("csv")
    assert exported("label", "label_origin", "original_label") == [("OFF", "voted", "NOT")]


def test_formulas_stay_text(import_file):
    import_file("id,text\n1,=1+1\n2,@bob hi\n")
    assert exported("text") == [("=1+1",), ("@bob hi",)]
    assert [row["text"] for row in exported_csv()] == ["'=1+1", "'@bob hi"]


def test_germeval_and_olid_layouts(import_file):
    import_file('"Du Depp\tOFFENSE\tINSULT\nGuten Morgen\tOTHER\tOTHER\n', name="germeval.txt")
    header = "id\ttweet\tsubtask_a\tsubtask_b\tsubtask_c\n"
    import_file(header + "7\t@USER fool\tOFF\tTIN\tIND\n8\tHi\tNOT\tNULL\tNULL\n", name="olid.tsv")
    assert exported("text", "label", "category", "target") == [
        ('"Du Depp', "OFF", "insult", None),
        ("Guten Morgen", "NOT", None, None),
        ("@USER fool", "OFF", None, "individual"),
        ("Hi", "NOT", None, None),
    ]


def test_stored_problems_quote_nothing_from_the_file(import_file, capsys):
    entry = import_file(
        'id,text,label\n1,OFF,Bob\'s secret words\n2,fine,NOT\n2,other,NOT\n3,x,"a \'b\' ""c"\n'
    )
    assert [(row, reason.split(".")[0]) for row, reason in problems(entry)] == [
        (2, "the label is unknown"),
        (4, "an earlier row has the same id, with another text or label"),
        (5, "the label is unknown"),
    ]
    assert "secret words" in capsys.readouterr().err
