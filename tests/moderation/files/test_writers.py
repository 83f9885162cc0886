import csv
import io
import json

from hypothesis import example, given, settings
from hypothesis import strategies as st

from moderation.files.writers import csv_chunks, jsonl_chunks, without_formula_guard


@settings(derandomize=True, deadline=None)
@given(st.text("=+-@'\t\r\n a,\"\u2028ü", min_size=1, max_size=6))
@example("=1+1")
@example("@bob hi")
def test_a_text_is_no_formula_in_csv_and_unchanged_in_json_lines(text):
    records = [{"text": text}]
    _, [cell] = csv.reader(io.StringIO(b"".join(csv_chunks(["text"], records)).decode(), newline=""))
    assert not cell.lstrip(" ").startswith(tuple("=+-@\t\r"))
    assert without_formula_guard(cell) == text
    assert [json.loads(line) for line in b"".join(jsonl_chunks(records)).decode().splitlines()] == records


def test_csv_guards_its_header_and_leaves_numbers_alone():
    content = b"".join(csv_chunks(["=a", "b", "c"], [{"=a": -0.5, "c": [1]}]))
    assert content == "\ufeff'=a,b,c\r\n-0.5,,[1]\r\n".encode()
