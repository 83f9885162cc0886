"""The Hitachi paper's error types. Importing them loads no heavy library."""

from typing import NamedTuple


class ErrorType(NamedTuple):
    key: str
    title: str
    rule: str


# In the order in which the rules are tried.
ERROR_TYPES = (
    ErrorType(
        "doubtful_label",
        "Doubtful label",
        "Flagged with a score of 0.9 or more and a strong word aimed in earnest at the reader, "
        "or missed with a score of 0.05 or less and no strong word.",
    ),
    ErrorType("rare_word", "Rare word", "Contains one of the rare terms."),
    ErrorType("rhetorical", "Rhetorical", "Asks a question or uses a suggestive phrase."),
    ErrorType("humour", "Humour and irony", "Has laughter, a joking emoji or a mark of irony."),
    ErrorType("swear_word", "Swear word", "Contains a swear word or an everyday strong word."),
    ErrorType("too_short", "Too short to tell", "Has fewer than five words, without mentions and links."),
    ErrorType("other", "Other", "No rule fits."),
)


class Mistake(NamedTuple):
    """A post on which the verdict and the label differ."""

    id: str
    text: str
    language: str
    score: float
    flagged: bool


class ErrorGroup(NamedTuple):
    type: ErrorType
    # The most confident mistakes come first.
    mistakes: list[Mistake]
    share: float
    # The most frequent words, each with the number of posts that contain it.
    words: list[tuple[str, int]]

    @property
    def wrongly_flagged(self) -> int:
        return sum(mistake.flagged for mistake in self.mistakes)

    @property
    def missed(self) -> int:
        return len(self.mistakes) - self.wrongly_flagged
