from django.urls import path

from moderation.review.views import batches, posts, queue

app_name = "review"
urlpatterns = [
    path("review/", queue.show, name="queue"),
    path("review/decide/", queue.decide, name="decide"),
    path("review/skip/<int:pk>/", queue.skip, name="skip"),
    path("review/skipped/", queue.show_skipped, name="show_skipped"),
    path("review/undo/<int:pk>/", queue.undo_decision, name="undo"),
    path("posts/", posts.post_list, name="list"),
    path("posts/<int:pk>/", posts.post_page, name="post"),
    path("posts/decide/", posts.decide, name="decide_on_page"),
    path("posts/undo/<int:pk>/", posts.undo_decision, name="undo_on_page"),
    path("batches/", batches.batch_list, name="batches"),
    path("batches/new/", batches.preview, name="batch_preview"),
    path("batches/decide/", batches.decide, name="decide_batch"),
    path("batches/<int:pk>/undo/", batches.undo_batch, name="undo_batch"),
]
