from django.urls import path

from moderation.review.automatic import views

app_name = "automatic"
urlpatterns = [
    path("policy/automatic/", views.show, name="page"),
    path("policy/automatic/on/", views.turn_on, name="turn_on"),
    path("policy/automatic/off/", views.turn_off, name="turn_off"),
]
