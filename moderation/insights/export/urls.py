from django.urls import path

from moderation.insights.export import views

app_name = "export"
urlpatterns = [path("export/", views.export, name="form")]
