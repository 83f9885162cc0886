from django.urls import path

from moderation.review.assigning import views

app_name = "assigning"
urlpatterns = [path("assignments/new/", views.new_assignment, name="new")]
