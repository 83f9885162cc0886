from ninja import Router
from pydantic import BaseModel, Field

from moderation.accounts.models import Scope
from moderation.accounts.refusals import Refusal
from moderation.api.formats import FORMATS, source_of
from moderation.api.rest.base import Call, operation, own_post
from moderation.api.rest.fields import Body, Name, Text
from moderation.files.posts import id_from_text
from moderation.posts.models import Post
from moderation.review.erasure.actions import erase_author, erase_post

router = Router(tags=["Erasure"])


class Erasure(Body):
    """Exactly one of the three. They go in the body because proxies log addresses."""

    post_id: Name | None = None
    author: Name | None = None
    text: Text | None = Field(
        None, description="For a comment that came in Perspective's or OpenAI's format."
    )

    model_config = {"json_schema_extra": {"examples": [{"post_id": "41"}]}}


class Erased(BaseModel):
    posts: int


@router.post("/erasures", summary="Erase a post or an author", **operation(Scope.ERASE, Erased, 404))
def erase(request: Call, given: Erasure) -> Erased:
    """Text and author are gone for good; the counts stay. Submitting an erased post again stores nothing."""
    key = request.auth
    match given.post_id, given.author, given.text:
        case str(post_id), None, None:
            return Erased(posts=erase_post(None, own_post(key, post_id).pk))
        case None, str(author), None:
            return Erased(posts=erase_author(None, author, key.source))
        case None, None, str(text):
            sources = [source_of(key, name) for name in FORMATS]
            posts = Post.objects.filter(source__in=sources, external_id=id_from_text(text, {}))
            return Erased(posts=sum(erase_post(None, post.pk) for post in posts))
    raise Refusal("Give exactly one of post_id, author and text.")
