"""What all operations share: keys, and the shape of errors."""

from typing import Any

from django.http import HttpRequest
from ninja.security import HttpBearer
from pydantic import BaseModel

from moderation.accounts.models import ApiKey, Scope
from moderation.api.admission import admit, bearer_token
from moderation.api.refusals import NotFound
from moderation.posts.models import Post
from moderation.posts.tombstones import erased_id


class Call(HttpRequest):
    """A request whose key has been checked."""

    auth: ApiKey


class Problem(BaseModel):
    field: str
    message: str


class Error(BaseModel):
    detail: str
    problems: list[Problem] = []


class Key(HttpBearer):
    openapi_description = "From `flagdesk create_api_key NAME`, or the page “API and webhooks”."

    def __init__(self, scope: Scope) -> None:
        self.scope = scope
        super().__init__()

    def __call__(self, request: HttpRequest) -> ApiKey:
        return self.authenticate(request, bearer_token(request))

    def authenticate(self, request: HttpRequest, token: str) -> ApiKey:
        return admit(token, self.scope)


def operation(scope: Scope, answer: Any, *refusals: int) -> dict[str, Any]:
    """A route's options: the scope that it needs, and all that it can answer."""
    statuses = frozenset({400, 401, 403, 413, 422, 429, *refusals})
    # The site refuses a malformed address in plain text, before it reaches the API.
    plain: Any = {"responses": {400: {"content": {"text/plain": {}}}}}
    return {"auth": Key(scope), "response": {200: answer, statuses: Error}, "openapi_extra": plain}


def own_post(key: ApiKey, post_id: str) -> Post:
    known = Post.objects.filter(source=key.source, external_id__in={post_id, erased_id(post_id)})
    post = known.select_related("label").first()
    if post is None:
        raise NotFound(f"The source '{key.source}' has no post with this id.")
    return post
