from django.http import HttpResponse
from django.shortcuts import render

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.annotation.agreement import MOST_VOTES, agreement_report
from moderation.annotation.models import Vote
from moderation.posts.policy import current_policy

ROWS_SHOWN = 30


@allow(Role.ADMIN)
def agreement_page(request: Request) -> HttpResponse:
    policy = current_policy()
    asked = request.GET.get("pool")
    if asked not in Vote.Pool.values:
        asked = next(
            (pool for pool in Vote.Pool if Vote.objects.filter(pool=pool).exists()), Vote.Pool.RANDOM
        )
    reports = [agreement_report(pool, policy, details=pool == asked) for pool in Vote.Pool]
    report = next(each for each in reports if each.pool == asked)
    context = {
        "reports": reports,
        "report": report,
        "most_votes": MOST_VOTES,
        "pairs": report.pairs[:ROWS_SHOWN],
        "annotators": report.annotators[:ROWS_SHOWN],
        "further_annotators": report.annotators[ROWS_SHOWN:],
    }
    return render(request, "annotation/agreement.html", context)
