from django.urls import include, path

from moderation.site import views

urlpatterns = [
    path("", views.home, name="home"),
    path("health", views.health, name="health"),
    path("", include("moderation.accounts.urls")),
    path("", include("moderation.jobs.urls")),
    path("", include("moderation.posts.urls")),
    path("", include("moderation.review.urls")),
]
