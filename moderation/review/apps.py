from django.apps import AppConfig


class ReviewConfig(AppConfig):
    name = "moderation.review"

    def ready(self) -> None:
        from moderation.review.automatic.removing import remove_automatically
        from moderation.review.reports.priority import requeue_reported
        from moderation.review.spot_checks.sampling import sample_unflagged
        from moderation.scoring.results import verdicts_routed

        for receiver in (requeue_reported, remove_automatically, sample_unflagged):
            verdicts_routed.connect(receiver)
