"""Turns styled, accented and look-alike letters into plain ones, for lists and texts alike."""

import re
import unicodedata
from functools import lru_cache

from lexicon.edits import Edit, Edited
from lexicon.memory import Memory

# Stored with models and hits. Raise it whenever the same text would be read differently.
VERSION = 1

_UNUSUAL = re.compile(r"[^\x00-\x7fäöüÄÖÜß’“”„…]")
_NAMED_LETTER = re.compile(
    r"(?:LATIN LETTER (SMALL) CAPITAL|(?:NEGATIVE \w+|PARENTHESIZED) LATIN \w+ LETTER) ([A-Z])"
)
_STROKED_LETTER = re.compile(r"LATIN SMALL LETTER (?:DOTLESS |SCRIPT )?([A-Z])(?: WITH .*| BAR)?")
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0\u2800"
_EMOJI_GLUE = re.compile("[\u200d\ufe0e\ufe0f\u20e3\U000e0020-\U000e007f]")
_UMLAUTS = {"ä": "ae", "ö": "oe", "ü": "ue"}
_WORD = re.compile(r"https?://\S*|@\w+|([^\W\d_]{2,40})")
_LOOK_ALIKES = dict(
    zip(
        "авсԁеԍһніјкӏмпорԛгѕтѵԝхуьαβεηικμνορτυχγωςϲΗΝΥΖΜɑɩօսոƒ",
        "abcdeghhijklmnopqrstvwxybabenikuvoptuxywcchnyzmaiounf",
        strict=True,
    )
)


@lru_cache(maxsize=20_000)
def _unstyled(character: str) -> str:
    """The plain letter for a styled one, nothing for an invisible one, else the character."""
    category = unicodedata.category(character)
    if category in ("Cf", "Mn", "Me") or character in _BLANK_LETTERS:
        return ""
    if named := _NAMED_LETTER.fullmatch(unicodedata.name(character, "")):
        return named[2].lower() if named[1] else named[2]
    plain = unicodedata.normalize("NFKC", character)
    is_letter = plain.isalpha() and (len(plain) == 1 or category == "Ll") and character != "ℹ"
    is_styled_sign = category == "Nd" or "！" <= character <= "～"
    return plain if is_letter or is_styled_sign else character


def _belongs_to(mark: str, base: str) -> bool:
    """Emoji and scripts such as Devanagari need their joiners and marks."""
    if _EMOJI_GLUE.match(mark) and unicodedata.category(base) in ("So", "Sk", "Sm", "Cn"):
        return _unstyled(base) == base
    return unicodedata.category(mark) != "Cf" and base.isalpha() and not bare(_unstyled(base)).isascii()


def cleaning_edits(text: str) -> list[Edit]:
    """The edits that unstyle letters, compose accents and drop invisible characters."""
    edits: list[Edit] = []
    if text.isascii():
        return edits
    base, base_end = " ", 0
    for found in _UNUSUAL.finditer(text):
        character, at = found[0], found.start()
        plain = _unstyled(character)
        if plain:
            if plain != character:
                edits.append(Edit(at, at + 1, plain))
            continue
        follows_base = at > base_end
        if follows_base:
            base = text[at - 1]
        base_end = at + 1
        if _belongs_to(character, base):
            continue
        composed = unicodedata.normalize("NFC", base + character)
        if follows_base and base.isascii() and len(composed) == 1:
            edits.append(Edit(at - 1, at + 1, composed))
        else:
            edits.append(Edit(at, at + 1, ""))
    return edits


@lru_cache(maxsize=20_000)
def _bare_letter(character: str) -> str:
    letters = _LOOK_ALIKES.get(character) or unicodedata.normalize("NFD", character.casefold())
    plain = ""
    for letter in letters:
        if stroked := _STROKED_LETTER.fullmatch(unicodedata.name(letter, "")):
            plain += stroked[1].lower()
        elif not unicodedata.combining(letter):
            plain += _LOOK_ALIKES.get(letter, letter)
    return plain


def bare(word: str) -> str:
    """Lower case without accents or look-alikes: `Blöd` gives `blod`."""
    return word.lower() if word.isascii() else "".join(map(_bare_letter, word))


def spell_out(word: str) -> str:
    """Lower case, with umlauts and ß written as two letters."""
    return word.casefold().replace("ä", "ae").replace("ö", "oe").replace("ü", "ue")


_FOLDED = Memory(lambda letter: _UMLAUTS.get(letter.lower()) or _bare_letter(letter))


def fold(word: str) -> str:
    """The spelling under which words are compared: `Blöd` gives `bloed`."""
    if word.isascii():
        return word.lower()
    spelled = spell_out(word)
    if spelled.isascii():
        return spelled
    return "".join(map(_FOLDED.__getitem__, word))


def has_look_alikes(word: str) -> bool:
    """Whether the word holds letters that neither English nor German spelling has."""
    return not word.isascii() and not spell_out(word).isascii() and word.isalpha()


def words_of(text: str) -> list[str]:
    """A text's words in lower case, without links and user names."""
    cleaned = Edited(text, cleaning_edits(text)).text
    return [word for word in _WORD.findall(cleaned.lower()) if word]
