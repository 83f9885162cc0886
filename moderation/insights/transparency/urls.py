from django.urls import path

from moderation.insights.transparency import views

app_name = "transparency"
urlpatterns = [path("transparency/", views.report, name="report")]
