from django.urls import path

from moderation.posts.imports import actions, views

app_name = "imports"
urlpatterns = [
    path("imports/", views.import_list, name="list"),
    path("imports/<int:pk>/", views.import_page, name="page"),
    path("imports/<int:pk>/go-on/", views.go_on, name="go_on"),
    path("imports/<int:pk>/discard/", views.act, {"action": actions.discard_upload}, name="discard"),
    path("imports/<int:pk>/undo/", views.act, {"action": actions.undo_import}, name="undo"),
    path("imports/<int:pk>/queue/", views.act, {"action": actions.send_to_queue}, name="queue"),
]
