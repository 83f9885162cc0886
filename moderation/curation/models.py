from django.db import models
from django.utils import timezone

from lexicon import terms
from moderation.accounts.models import User


class LexiconVersion(models.Model):
    summary = models.CharField(max_length=200)
    created_by = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    created_at = models.DateTimeField(default=timezone.now)


class Term(models.Model):
    language = models.CharField(max_length=8)
    text = models.CharField(max_length=200)
    score = models.FloatField()
    mode = models.CharField(max_length=10, default="forms")
    exceptions = models.JSONField(default=list)
    always_flag = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["language", "text"], name="term_identity")]

    def value(self) -> terms.Term:
        return terms.Term(self.text, self.score, self.mode, tuple(self.exceptions), self.always_flag)  # type: ignore[arg-type]
