from django.urls import include, path

from moderation.jobs.discovery import modules_named
from moderation.site import views

urlpatterns = [
    path("", views.home, name="home"),
    path("health", views.health, name="health"),
    *(path("", include(module)) for module in modules_named("urls") if module != __name__),
]
