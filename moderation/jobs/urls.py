from django.urls import path

from moderation.jobs import views

app_name = "jobs"
urlpatterns = [path("jobs/<int:pk>/progress/", views.progress, name="progress")]
