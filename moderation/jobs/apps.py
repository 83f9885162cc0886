from importlib import import_module

from django.apps import AppConfig

from moderation.jobs.discovery import modules_named


class JobsConfig(AppConfig):
    name = "moderation.jobs"

    def ready(self) -> None:
        for module in modules_named("tasks"):
            import_module(module)
