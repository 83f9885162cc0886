"""Roughens written sentences, whatever their label, so that tidy spelling is not what the model goes by."""

import re
from collections.abc import Sequence
from random import Random

from classifiers.transformer.lessons import Lesson

_LONG_WORD = re.compile(r"[^\W\d_]{4,}")
_LEET = str.maketrans("aeiost", "431057")
_MISSPELT, _LOWER_CASE, _WITH_NEIGHBOUR = 0.3, 0.12, 0.1


def varied(lessons: Sequence[Lesson], random: Random) -> list[Lesson]:
    harmless = [lesson.text for lesson in lessons if not lesson.offensive]
    return [lesson._replace(text=_vary(lesson.text, harmless, random)) for lesson in lessons]


def _vary(text: str, harmless: Sequence[str], random: Random) -> str:
    if random.random() < _MISSPELT:
        text = _misspell(text, random)
    if text[-1].isalpha() and random.random() < 0.6:
        text += random.choice("...!")
    if random.random() < _WITH_NEIGHBOUR:
        text = " ".join(random.sample([text, random.choice(harmless)], 2))
    return text.lower() if random.random() < _LOWER_CASE else text


def _misspell(text: str, random: Random) -> str:
    if not (words := list(_LONG_WORD.finditer(text))):
        return text
    match = random.choice(words)
    before, word, after = text[: match.start()], match[0], text[match.end() :]
    at = random.randrange(1, len(word) - 1)
    return random.choice(
        [
            before + word[:at] + word[at + 1] + word[at] + word[at + 2 :] + after,
            before + word[:at] + word[at + 1 :] + after,
            before + word[:at] + word[at : at + 2].translate(_LEET) + word[at + 2 :] + after,
            before + " ".join(word) + after,
            before.rstrip() + word + after,
            before + word + after.lstrip(),
        ]
    )
