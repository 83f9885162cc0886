from django.urls import path

from moderation.api.connections import keys, webhooks

app_name = "connections"
urlpatterns = [
    path("connections/", keys.overview, name="overview"),
    path("connections/keys/new/", keys.new_key, name="new_key"),
    path("connections/keys/<int:pk>/revoke/", keys.revoke, name="revoke"),
    path("connections/webhooks/new/", webhooks.edit, name="new_webhook"),
    path("connections/webhooks/<int:pk>/", webhooks.log, name="webhook"),
    path("connections/webhooks/<int:pk>/edit/", webhooks.edit, name="edit_webhook"),
    path("connections/webhooks/<int:pk>/delete/", webhooks.delete, name="delete_webhook"),
    path("connections/webhooks/<int:pk>/test/", webhooks.test, name="test_webhook"),
    path("connections/webhooks/<int:pk>/redeliver/", webhooks.redeliver, name="redeliver"),
    path("connections/webhooks/<int:pk>/redeliver/<int:delivery>/", webhooks.redeliver, name="redeliver"),
]
