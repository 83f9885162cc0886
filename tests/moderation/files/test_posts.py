import pytest

from moderation.files.errors import FileError
from moderation.files.labels import Label
from moderation.files.limits import MAX_POST_LENGTH, MAX_ROW_LENGTH
from moderation.files.posts import PostFile, read_posts


def test_germeval_has_no_header_and_its_quotes_are_text(save):
    content = '"Zitat"\tOTHER\tOTHER\n"Du Depp |LBR| echt\tOFFENSE\tINSULT\n@a "b" c\tOFFENSE\tABUSE\n'
    posts = list(read_posts(save(content, "germeval.txt")))
    assert [post.text for post in posts] == ['"Zitat"', '"Du Depp |LBR| echt', '@a "b" c']
    assert [post.label for post in posts] == [Label(False), Label(True, "insult"), Label(True, "abuse")]
    assert not any(post.extra for post in posts)


def test_olid_levels_become_one_label(save):
    content = (
        "id\ttweet\tsubtask_a\tsubtask_b\tsubtask_c\r\n1\tdamn\tOFF\tUNT\tNULL\r\n"
        '2\t"a ""fool"""\tOFF\tTIN\tGRP\r\n3\tfine\tNOT\tNULL\tNULL\r\n'
    )
    assert [(post.text, post.label) for post in read_posts(save(content, "olid.tsv"))] == [
        ("damn", Label(True, None, "untargeted")),
        ('a "fool"', Label(True, None, "group")),
        ("fine", Label(False)),
    ]


def test_labels_from_a_second_file(save):
    posts = save("id\ttweet\nA0\tfool\nA1\tfine\nA2\tnew\n", "test.tsv")
    file = PostFile(posts, labels=save("A1,NOT\nA0,OFF\n", "gold.csv"))
    assert [post.label for post in file.posts()] == [Label(True), Label(False), None]


@pytest.mark.parametrize(
    "pair",
    ["OFF NOT", "offense other", "1 0", "1.0 0.0", "TRUE False", "yes no", "Ja Nein", "toxic non-toxic"],
)
def test_label_spellings(save, pair):
    path = save("text,label\na,{}\nb,{}\nc,\n".format(*pair.split()))
    assert [post.label for post in read_posts(path)] == [Label(True), Label(False), None]


@pytest.mark.parametrize("label", ["maybe", "2", "-1", "0.7"])
def test_an_unknown_label_is_named(save, label):
    with pytest.raises(FileError, match=f"Row 3: the label '{label}' is unknown"):
        list(read_posts(save(f"text,label\na,OFF\nb,{label}\n")))


def test_without_an_id_repeated_texts_are_numbered(save):
    first, other, second = (post.id for post in read_posts(save("same\nother\nsame\n", "a.txt")))
    assert (first, second) == ("b9a8ca9848bf6e1d-1", "b9a8ca9848bf6e1d-2")
    assert other.endswith("-1")


def test_known_columns_fill_fields_and_the_rest_is_kept(save):
    content = (
        "Tweet ID,Text,Lang,User,Conversation ID,Parent ID,URL,Category,Likes\n"
        "1,hi,de-DE,ann,t1,0,https://example.org/1,sports,007\n2,ho,und,,,,javascript:x,,\n"
    )
    first, second = read_posts(save(content))
    assert (first.language, first.author, first.thread, first.parent) == ("de", "ann", "t1", "0")
    assert (first.link, first.extra) == ("https://example.org/1", {"Category": "sports", "Likes": "007"})
    assert (second.language, second.link, second.extra) == (
        None,
        None,
        {"Lang": "und", "URL": "javascript:x"},
    )


def test_a_mapping_overrides_what_is_recognised(save):
    path = save("ref,review,label\nr1,hello there,five stars\n")
    with pytest.raises(FileError, match=r"no text column\. Its columns are: 'ref', 'review', 'label'"):
        list(read_posts(path))
    [post] = read_posts(path, {"id": "ref", "text": "Review", "label": None})
    assert (post.id, post.text, post.label, post.extra) == (
        "r1",
        "hello there",
        None,
        {"label": "five stars"},
    )


def test_rows_past_the_limits_are_refused_by_number(save):
    path = save(
        f"id,text\n1,{'a' * (MAX_POST_LENGTH + 1)}\n2,{'a' * 2 * MAX_ROW_LENGTH}\n{'9' * 300},a\n4,ok\n"
    )
    bad = []
    assert [post.id for post in read_posts(path, on_bad=bad.append)] == ["4"]
    assert [row.number for row in bad if "limit" in row.reason] == [2, 3, 4]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b"id,text\n", "no rows"),
        (b"%PDF-1.7 text", "a PDF"),
        (b"\xd0\xcf\x11\xe0\0", "Excel"),
        ("id,text\n1,a post that is long enough\n".encode("utf-16-le"), "UTF-16 without"),
    ],
)
def test_a_file_without_posts_names_the_cause(save, content, message):
    with pytest.raises(FileError, match=message):
        list(read_posts(save(content)))


def test_a_missing_file(tmp_path):
    with pytest.raises(FileError, match="Cannot read gone"):
        read_posts(tmp_path / "gone.csv")


def test_preview_and_progress(save):
    file = PostFile(save("id,text\n" + "".join(f"{n},post number {n}\n" for n in range(5000))))
    assert file.table.preview(2) == [["0", "post number 0"], ["1", "post number 1"]]
    shares = [file.table.done for _ in file.posts()]
    assert shares == sorted(shares)
    assert shares[0] < 0.2 < 0.9 < shares[-1]
