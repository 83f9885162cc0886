"""Turns a post into a BERT encoder's tokens, each tied to the characters of the word that it came from."""

import json
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tokenizers import BertWordPieceTokenizer

from classifiers.values import ModelError

WINDOW_TOKENS = 126
# Accents and invisible characters belong to the word around them.
_LETTER = r"(?:[^\W_]|[\u0300-\u036f\u00ad\u200b-\u200d\u2060\ufeff])"
_PIECE = re.compile(
    rf"(?P<skipped>https?://\S+|\bURL\b|\|LBR\||(?<=&)(?:amp|[gl]t|quot);)|(?P<mention>(?<!\w)@\w+)|#(?P<tag>{_LETTER}+)"
    rf"|(?P<word>{_LETTER}{{1,60}})|[^\s\ud800-\udfff\ufe0f]"
)
_TAG_WORD = re.compile(r"[A-ZÄÖÜ]+(?![a-zäöüß])|\d+|[A-ZÄÖÜ]?[^A-ZÄÖÜ\d]+")
_QUOTES = str.maketrans("‘’‚“”„", "'''\"\"\"")


class Word(NamedTuple):
    text: str
    start: int
    end: int


class Window(NamedTuple):
    """Token ids between the encoder's two markers, and each token's word; None for a marker."""

    ids: list[int]
    words: list[Word | None]


class Tokenizer:
    def __init__(self, folder: Path) -> None:
        if not (folder / "vocab.txt").exists():
            raise ModelError(f"The model in {folder} is not a BERT encoder: it has no vocab.txt.")
        path = folder / "tokenizer_config.json"
        settings = json.loads(path.read_bytes()) if path.exists() else {}
        self._pieces = BertWordPieceTokenizer(
            str(folder / "vocab.txt"),
            lowercase=settings.get("do_lower_case", True),
            strip_accents=settings.get("strip_accents"),
        )
        self._first, self._last = self._pieces.token_to_id("[CLS]"), self._pieces.token_to_id("[SEP]")

    def windows(self, text: str) -> list[Window]:
        """One window for nearly every post; more, overlapping, where the tokens do not fit."""
        words = list(split_words(text))
        encoding = self._pieces.encode(
            [word.text for word in words], is_pretokenized=True, add_special_tokens=False
        )
        ids, owners = encoding.ids, [words[index] for index in encoding.word_ids]
        last = max(0, len(ids) - WINDOW_TOKENS)
        parts = [
            slice(start, start + WINDOW_TOKENS) for start in [*range(0, last, WINDOW_TOKENS * 3 // 4), last]
        ]
        return [Window([self._first, *ids[part], self._last], [None, *owners[part], None]) for part in parts]


def split_words(text: str) -> Iterator[Word]:
    """Links, names, escapes and repeated signs cost the encoder time and say nothing about offence."""
    previous = ""
    for match in _PIECE.finditer(text):
        if match["skipped"]:
            continue
        if match["tag"]:
            for part in _TAG_WORD.finditer(text, *match.span("tag")):
                yield Word(_plain(part[0]), *part.span())
            previous = match["tag"]
            continue
        piece = "@" if match["mention"] else _plain(match[0])
        if match["word"] or piece != previous or piece == "*":
            yield Word(piece, *match.span())
        previous = piece


def _plain(word: str) -> str:
    word = unicodedata.normalize("NFKC", word).translate(_QUOTES)
    # A cased vocabulary breaks a shouted word into meaningless pieces; short ones are mostly abbreviations.
    return word.capitalize() if len(word) > 3 and word.isupper() else word
