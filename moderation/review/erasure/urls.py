from django.urls import path

from moderation.review.erasure import views

app_name = "erasure"
urlpatterns = [
    path("erasure/", views.show, name="form"),
    path("erasure/find/", views.find, name="find"),
    path("erasure/author/", views.erase_author, name="erase_author"),
    path("erasure/post/<int:pk>/", views.erase_post, name="erase_post"),
    path("erasure/retention/", views.set_retention, name="set_retention"),
]
