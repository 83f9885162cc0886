from typing import Any

from django.urls import path

from moderation.accounts.access import public
from moderation.api.rest.api import api

routes: Any = api.urls
# Each operation checks its own key.
for pattern in routes[0]:
    public(pattern.callback)

urlpatterns = [path("api/v1/", routes)]
