from django.apps import AppConfig


class AnnotationConfig(AppConfig):
    name = "moderation.annotation"

    def ready(self) -> None:
        from moderation.annotation.erasure import forget_posts
        from moderation.posts.states import erased

        erased.connect(forget_posts)
