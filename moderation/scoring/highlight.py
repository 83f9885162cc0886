"""A text as HTML, with its hits and the words that drove the model's score marked."""

from collections.abc import Iterable, Sequence
from html import escape

from django.template.defaultfilters import floatformat
from django.utils.safestring import SafeString, mark_safe

from lexicon import terms
from moderation.scoring.models import Hit


def strength(score: float) -> str:
    return "strong" if score >= 0.75 else "medium" if score >= 0.5 else "weak"


def highlight(
    text: str, hits: Iterable[Hit | terms.Hit] = (), spans: Sequence[Sequence[int]] = ()
) -> SafeString:
    """Hits do not overlap each other, but may overlap spans."""
    ordered_spans = sorted(spans, key=tuple)

    def with_spans(start: int, end: int) -> str:
        parts = []
        for span_start, span_end in ordered_spans:
            left, right = max(start, span_start), min(end, span_end)
            if left < right:
                parts += [escape(text[start:left]), f'<span class="span">{escape(text[left:right])}</span>']
                start = right
        return "".join(parts) + escape(text[start:end])

    parts, position = [], 0
    for hit in sorted(hits, key=lambda hit: hit.start):
        opening = f'<mark class="{strength(hit.score)}" data-score="{floatformat(hit.score, 2)}">'
        parts += [with_spans(position, hit.start), opening, with_spans(hit.start, hit.end), "</mark>"]
        position = hit.end
    return mark_safe("".join(parts) + with_spans(position, len(text)))
