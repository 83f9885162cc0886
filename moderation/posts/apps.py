from django.apps import AppConfig
from django.db.models.signals import post_migrate

from moderation.posts.search import create_index


class PostsConfig(AppConfig):
    name = "moderation.posts"

    def ready(self) -> None:
        post_migrate.connect(create_index, sender=self)
