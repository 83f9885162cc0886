from django.urls import path

from moderation.review.appeals import views

app_name = "appeals"
urlpatterns = [
    path("appeals/", views.appeal_list, name="list"),
    path("appeals/file/<int:pk>/", views.file, name="file"),
]
