"""Finds the stored post that each row of a vote file is about."""

from pathlib import PurePath

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from moderation.annotation.importing.reading import FileVotes
from moderation.annotation.models import VoteImport
from moderation.files.errors import BadRow, FileError, OnBad, quoted
from moderation.files.limits import MAX_NAME_LENGTH
from moderation.files.posts import FilePost, id_from_text
from moderation.posts.models import Post


class Matcher:
    """Call `new_posts` and then `revisions` on each batch."""

    def __init__(self, entry: VoteImport) -> None:
        self.entry = entry
        self._posts: list[FilePost] = []

    def new_posts(self, rows: list[FileVotes]) -> list[FilePost]:
        """The posts that the rows bring along, and that the site lacks."""
        ids = {row.post.strip() for row in rows}
        if rows and not self.entry.source:
            self.entry.source = self._source_for(ids, has_texts=any(row.text for row in rows))
        known = set(self._stored().filter(external_id__in=ids).values_list("external_id", flat=True))
        self._posts = [as_post(row, known) for row in rows]
        stored = self._stored().filter(external_id__in={post.id for post in self._posts})
        known = set(stored.values_list("external_id", flat=True))
        new = (post for post in self._posts if post.text and post.id not in known)
        first = {post.id: post for post in reversed(list(new)) if len(post.id) <= MAX_NAME_LENGTH}
        return sorted(first.values(), key=lambda post: post.row)

    def revisions(self, rows: list[FileVotes], on_bad: OnBad) -> list[tuple[FileVotes, int]]:
        stored = self._stored().filter(external_id__in={post.id for post in self._posts}, erased_at=None)
        found = {row[0]: row[1:] for row in stored.values_list("external_id", "revision", "revision__text")}
        matches, source = [], quoted(self.entry.source)
        for row, post in zip(rows, self._posts, strict=True):
            if post.id not in found:
                reason = _("the source %(source)s has no post with this row's id. Import the posts first.")
                on_bad(BadRow(row.row, reason % {"source": source}))
            elif post.text and post.text != found[post.id][1]:
                reason = _("in the source %(source)s, this row's id belongs to another text.")
                on_bad(BadRow(row.row, reason % {"source": source}))
            else:
                matches.append((row, found[post.id][0]))
        return matches

    def _stored(self) -> QuerySet[Post]:
        return Post.objects.filter(source=self.entry.source)

    def _source_for(self, ids: set[str], has_texts: bool) -> str:
        stem = PurePath(self.entry.file_name).stem
        if has_texts or Post.objects.filter(source=stem).exists():
            return stem
        sources = list(
            Post.objects.filter(external_id__in=ids).values_list("source", flat=True).distinct()[:5]
        )
        if len(sources) > 1:
            message = _("Several sources have posts with this file's ids: %(sources)s. Name the right one.")
            raise FileError(message % {"sources": ", ".join(map(quoted, sorted(sources)))})
        return sources[0] if sources else stem


def as_post(row: FileVotes, known_ids: set[str]) -> FilePost:
    post_id, text = row.post.strip(), row.text
    if not text and " " in post_id and post_id not in known_ids:
        # A column named "post" may hold the text itself.
        post_id, text = "", row.post
    return FilePost(row.row, post_id or id_from_text(text, {}), text, row.post_label)
