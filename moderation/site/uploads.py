"""One limit for every upload, applied before anything reads the request."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpResponse

from moderation.accounts.access import Request, refused
from moderation.accounts.audit import require_role
from moderation.accounts.models import Role, User
from moderation.accounts.refusals import Refusal
from moderation.files.limits import MAX_UPLOAD_BYTES, MB
from moderation.posts.imports.forms import too_large
from moderation.site.middleware import Handler

# A request holds a form's fields beside its files.
MAX_REQUEST_BYTES = MAX_UPLOAD_BYTES + MB


def limit_uploads(get_response: Handler) -> Callable[[Request], HttpResponse]:
    """Checking a form's token would write all its files to disk, whoever sent them to whichever address."""

    def middleware(request: Request) -> HttpResponse:
        try:
            if request.content_type == "multipart/form-data":
                check_size(request)
        except Refusal as refusal:
            return refused(request, refusal)
        return get_response(request)

    return middleware


def check_size(request: Request) -> None:
    stated = request.headers.get("Content-Length", "")
    length = int(stated[:20]) if stated.isdecimal() else 0
    if length <= settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
        return
    require_role(request.user if request.user.is_authenticated else User(), Role.ADMIN)
    if length > MAX_REQUEST_BYTES or (is_chunked(request.META) and goes_on(request)):
        raise Refusal(too_large())


def is_chunked(environ: dict[str, str]) -> bool:
    return "chunked" in environ.get("HTTP_TRANSFER_ENCODING", "").lower()


def goes_on(request: Request) -> bool:
    """Django reads no further than the length that the server made up, and would cut the file there."""
    request.FILES.keys()
    return bool(request.META["wsgi.input"].read(1))
