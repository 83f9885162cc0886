from django.urls import path

from moderation.insights.learning import changes, pages

app_name = "learning"
urlpatterns = [
    path("models/", pages.models, name="models"),
    path("models/schedule/", changes.schedule, name="schedule"),
    path("models/train/", changes.train, name="train"),
    path("models/versions/<int:pk>/", pages.version, name="version"),
    path("models/versions/<int:pk>/compare/", changes.compare, name="compare"),
    path("models/versions/<int:pk>/promote/", changes.promote, name="promote"),
    path("models/comparisons/<int:pk>/", pages.comparison, name="comparison"),
    path("models/history/<int:pk>/roll-back/", changes.roll_back, name="roll_back"),
]
