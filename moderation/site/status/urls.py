from django.urls import path

from moderation.site.status import views

app_name = "status"
urlpatterns = [
    path("ready", views.ready, name="ready"),
    path("metrics", views.metrics, name="metrics"),
    path("status/", views.page, name="page"),
    path("status/jobs/<int:pk>/retry/", views.retry_job, name="retry_job"),
    path("status/posts/retry/", views.retry_posts, name="retry_posts"),
]
