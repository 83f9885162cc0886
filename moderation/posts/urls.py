from django.urls import path

from moderation.posts.views import policy

app_name = "posts"
urlpatterns = [path("policy/", policy.edit, name="policy")]
