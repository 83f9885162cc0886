from django.urls import path

from moderation.api.perspective import views
from moderation.api.perspective.discovery import discovery

app_name = "perspective"
urlpatterns = [
    path("$discovery/rest", discovery, name="discovery"),
    path("v1alpha1/comments:analyze", views.analyze, name="analyze"),
    path("v1alpha1/comments:suggestscore", views.suggest_score, name="suggest_score"),
]
