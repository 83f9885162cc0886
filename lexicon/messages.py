"""Messages for people, from code that runs without Django. On its own, that code speaks English."""

from collections.abc import Callable

# The site replaces these with its own, which follow the reader's language.
translate: Callable[[str], str] = str
group_digits: Callable[[int], str] = "{:,}".format


def translated(message: str, /, **values: object) -> str:
    """The message, translated, with its `{names}` filled in. An integer is written as an amount."""
    shown = {name: group_digits(value) if isinstance(value, int) else value for name, value in values.items()}
    return translate(message).format_map(shown)
