from django.urls import path

from moderation.site.demo import views

app_name = "demo"
urlpatterns = [path("sample-data/remove/", views.remove, name="remove")]
