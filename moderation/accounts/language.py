"""Which language a request is answered in."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.cache import patch_vary_headers

Handler = Callable[[HttpRequest], HttpResponse]

# Programs read these, and get English whatever they ask for.
FOR_PROGRAMS = ("/api/", "/v1/", "/v1alpha1/", "/$discovery/", "/health", "/ready", "/metrics")


def language_for(request: HttpRequest) -> str:
    """The person's choice, else their browser's."""
    return getattr(request.user, "language", "") or translation.get_language_from_request(request)


def speak_readers_language(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info.startswith(FOR_PROGRAMS):
            return get_response(request)
        with translation.override(language_for(request)):
            response = get_response(request)
        patch_vary_headers(response, ["Accept-Language"])
        return response

    return middleware
