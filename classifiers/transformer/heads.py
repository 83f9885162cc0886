"""What the heads on top of an encoder predict, and after which layers they sit."""

from classifiers.values import CATEGORIES

# The names of the Perspective API. Its sixth attribute, toxicity, is the offensive score itself.
ATTRIBUTES = ("severe_toxicity", "identity_attack", "insult", "profanity", "threat")

# A head's outputs are the offensive margin, the attributes' margins and the categories' logits.
BINARY_OUTPUTS = ("offensive", *ATTRIBUTES)
OUTPUTS = len(BINARY_OUTPUTS) + len(CATEGORIES)


def head_depths(layers: int) -> list[int]:
    """Of twelve layers: 4, 6, 9 and 12. A clear post can leave the encoder at an early head."""
    return sorted({max(1, layers * twelfths // 12) for twelfths in (4, 6, 9, 12)})
