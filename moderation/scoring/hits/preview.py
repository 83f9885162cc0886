"""What a change of terms would do to the stored posts. Nothing is saved."""

from collections.abc import Callable, Sequence
from typing import Any

from lexicon.terms import Hit, combined_score
from moderation.curation.current import current_version, matcher_for, site_matcher, terms_by_key
from moderation.curation.values import Change
from moderation.posts.models import Outcome, Post
from moderation.posts.queries import highest_post_id
from moderation.scoring.hits.rerouting import Rerouter
from moderation.scoring.hits.scan import affected

EFFECTS = ("enter", "leave", "agree", "disagree", "highlights")
EXAMPLES = 5

# For each effect, its "count" and "examples": a revision's id, with the hits that differ.
Preview = dict[str, dict[str, Any]]


def preview(
    changes: Sequence[Change], language: str, progress: Callable[[int, int], None] = lambda done, total: None
) -> Preview:
    result: Preview = {effect: {"count": 0, "examples": []} for effect in EFFECTS}
    terms = terms_by_key(language) | {change.key: change.after for change in changes}
    before = matcher_for(language, current_version())
    after = site_matcher(filter(None, terms.values()), language)
    rerouter, highest = Rerouter(language), highest_post_id()
    scored = Post.objects.filter(language=language).exclude(outcome=Outcome.PENDING)
    for post_ids, left in affected(changes, language, highest if changes else 0):
        posts = scored.filter(pk__in=post_ids).select_related("revision", "label").order_by("-pk")
        new = {post: after.find(post.current.text) for post in posts}
        was_queued = {post for post in new if post.queue_at}
        rerouter.reroute(new)
        for post, hits in new.items():
            old = before.find(post.current.text)
            for effect in _effects(post, post in was_queued, old, hits):
                result[effect]["count"] += 1
                if len(result[effect]["examples"]) < EXAMPLES:
                    differing = sorted(set(hits) - set(old) or set(old) - set(hits))
                    result[effect]["examples"].append((post.current_id, differing[:20]))
        progress(highest - left, highest)
    return result


def _effects(post: Post, was_queued: bool, old: list[Hit], new: list[Hit]) -> list[str]:
    effects = ["highlights"] if old != new else []
    if was_queued != bool(post.queue_at):
        effects.append("leave" if was_queued else "enter")
    if post.judgement and _weight(old) != _weight(new):
        effects.append("agree" if (_weight(new) > _weight(old)) == post.judgement.offensive else "disagree")
    return effects


def _weight(hits: list[Hit]) -> tuple[float, float]:
    """How strongly the lexicon speaks against a post."""
    return combined_score(hits), combined_score([hit._replace(always_flag=False) for hit in hits])
