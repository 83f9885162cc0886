from django.urls import path

from moderation.api.moderations import views

app_name = "moderations"
urlpatterns = [path("v1/moderations", views.moderate, name="moderate")]
