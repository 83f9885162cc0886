from typing import Any

from django.core.management import BaseCommand

from moderation.scoring import encoders
from moderation.scoring.console import progress_lines


class Command(BaseCommand):
    help = "Download and prepare the active models, so that the site then works offline."

    def handle(self, **options: Any) -> None:
        versions = encoders.active_versions()
        encoders.fetch(versions, progress_lines(self.stderr))
        self.stderr.write(f"Ready to work offline: {', '.join(map(str, versions))}.", style_func=str)
