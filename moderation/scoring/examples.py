"""Labelled posts to train or evaluate on, from a file or from the database."""

from pathlib import Path

from classifiers.values import Example
from moderation.files.errors import BadRow, FileError
from moderation.files.posts import PostFile
from moderation.posts.models import Label, Post
from moderation.posts.policy import current_policy

ROWS_LISTED = 10


def file_examples(path: Path, language: str) -> list[Example]:
    """Every labelled row, unless it names another language. A bad row refuses the whole file."""
    file = PostFile(path, {"time": None}, categories=tuple(current_policy().categories))
    file.table.require("label")
    bad_rows: list[BadRow] = []
    examples = [
        Example(post.text, post.label.offensive, post.label.category)
        for post in file.posts(bad_rows.append)
        if post.label and post.language in (None, language)
    ]
    if bad_rows:
        listed = "\n".join(map(str, bad_rows[:ROWS_LISTED]))
        raise FileError(f"{len(bad_rows):,} of the rows of {path} cannot be used:\n{listed}")
    return examples


def stored_examples(language: str) -> list[Example]:
    """Each post's current label, with the text that it was given to. A model's suggestions are left out."""
    labelled = Post.objects.filter(label__isnull=False, language__in=(language, ""))
    rows = list(
        labelled.exclude(label__origin=Label.Origin.SUGGESTED)
        .exclude(label__revision__text="")
        .order_by("pk")
        .values_list("language", "label__revision__text", "label__offensive", "label__category")
    )
    # Posts that no worker has scored yet have no language.
    detected = iter(_detect([text for known, text, _, _ in rows if not known]))
    return [
        Example(text, offensive, category or None)
        for known, text, offensive, category in rows
        if (known or next(detected)) == language
    ]


def _detect(texts: list[str]) -> list[str]:
    from classifiers.language import detect_languages

    return detect_languages(texts, current_policy().default_language)
