import json

import pytest

from moderation.files import json_stream
from moderation.files.errors import FileError
from moderation.files.posts import read_posts

A, B = '{"id": 1234567890123456789012, "text": "one"}', '{"ID": "b", "Text": "two"}'


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", f"[{A},\n{B}]"),
        ("a.json", f"[{A}, {B},]"),
        ("a.jsonl", f"[{A}, {B}]"),
        ("a.jsonl", f"{A}\r\n\r\n{B}"),
        ("a.json", f"{A}\n{B}\n"),
        ("a.txt", f"{A}\n{B}\n"),
        ("a.json", f'{{"meta": {{"count": 2}}, "tags": ["x"], "message": "ok", "rows": [{A}, {B}], "n": 2}}'),
        ("a.json", f'{{"data": {{"posts": [{A}, {B}]}}}}'),
        ("a.json", f'{{"train": [{A}], "test": [{B}]}}'),
        ("a.json", '{"1234567890123456789012": {"text": "one"}, "b": {"text": "two"}}'),
        ("a.json", '{"1234567890123456789012": "one", "b": "two"}'),
    ],
)
@pytest.mark.parametrize("block", [3, 1000])
def test_layouts(save, monkeypatch, name, content, block):
    monkeypatch.setattr(json_stream, "BLOCK", block)
    posts = read_posts(save(content, name))
    assert [(post.id, post.text) for post in posts] == [("1234567890123456789012", "one"), ("b", "two")]


def test_one_object_and_a_list_of_texts(save):
    assert [post.text for post in read_posts(save(A, "a.json"))] == ["one"]
    assert [post.text for post in read_posts(save('["one", "two"]', "a.json"))] == ["one", "two"]


def test_nested_fields_become_columns_and_numbers_keep_their_spelling(save):
    [post] = read_posts(
        save('{"text": "x", "user": {"name": "ann"}, "n": 1.10, "tags": [1, "a"]}', "a.jsonl")
    )
    assert (post.author, post.extra) == ("ann", {"n": "1.10", "tags": '[1,"a"]'})


def test_a_field_that_first_appears_late_is_recognised(save):
    lines = [{"text": "plain"}] * 600 + [{"text": "idiot", "label": True}]
    *_, last = read_posts(save("\n".join(map(json.dumps, lines)), "a.jsonl"))
    assert last.label.offensive


def test_half_an_emoji_and_nul_are_repaired(save):
    [post] = read_posts(save(r'[{"text": "cut \ud83d", "k\ud83d": ["a\u0000b\udc00"]}]', "a.json"))
    assert (post.text, post.extra) == ("cut \ufffd", {"k\ufffd": '["ab\ufffd"]'})


def test_bad_lines_are_listed_and_the_rest_kept(save):
    deep, deeper = ('{"text": "x", "n": ' + "[" * n + "]" * n + "}" for n in (60, 100_000))
    bad = []
    posts = read_posts(save("\n".join([A, '{"text": ', "7", deep, deeper, B]), "a.jsonl"), on_bad=bad.append)
    assert [post.text for post in posts] == ["one", "two"]
    assert [row.number for row in bad] == [2, 3, 4, 5]
    assert "50 levels" in bad[2].reason


@pytest.mark.parametrize(
    ("content", "message"), [(f"[{A},\n\n{B[:-4]}", "line 3"), ("[" * 100_000, "50 levels"), ("[]", "empty")]
)
def test_a_broken_document_names_the_cause(save, content, message):
    with pytest.raises(FileError, match=message):
        list(read_posts(save(content, "a.json")))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.json", '```json\n[{"text": "# one"}, {"text": "// two"}]\n```\n'),
        ("a.json", '// From the forum\n[{"text": "# one"},\n  // checked\n  {"text": "// two"}]'),
        ("a.jsonl", '```jsonl\n{"text": "# one"}\n{"text": "// two"}\n```\n'),
        ("a.jsonl", '# From the forum\n{"text": "# one"},\n{"text": "// two"},\n'),
    ],
)
def test_fences_comments_and_trailing_commas(save, name, content):
    assert [post.text for post in read_posts(save(content, name))] == ["# one", "// two"]
