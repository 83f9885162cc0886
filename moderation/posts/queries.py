"""Questions about the stored posts that several apps ask."""

from typing import Any

from django.db.models import Max, QuerySet


def highest_id(rows: QuerySet[Any]) -> int:
    return int(rows.aggregate(highest=Max("pk", default=0))["highest"])
