from django.http import HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext_lazy as _

from moderation.accounts.access import Request, allow
from moderation.accounts.models import Role
from moderation.accounts.paging import page_of
from moderation.annotation.blindness import note_seen
from moderation.insights.learning.cards import card_of
from moderation.insights.learning.forms import ScheduleForm, TrainingForm
from moderation.insights.learning.overview import is_outdated, model_languages, rows_of, versions_of
from moderation.posts.models import Revision
from moderation.posts.policy import current_policy
from moderation.scoring.catalogue import active_version, current_activation, named_version
from moderation.scoring.learning.actions import current_schedule
from moderation.scoring.learning.labels import label_counts
from moderation.scoring.learning.tasks import jobs_of
from moderation.scoring.models import Activation, Comparison, ModelVersion

HISTORY_SHOWN = 20
MEASURES = {
    "macro_f1": _("Macro-F1"),
    "precision": _("Precision"),
    "recall": _("Recall"),
    "accuracy": _("Accuracy"),
}


@allow(Role.ADMIN)
def models(request: Request) -> HttpResponse:
    counts, more = label_counts()
    languages, policy = model_languages(counts), current_policy()
    wanted = (request.GET.get("language"), policy.default_language, *languages)
    language = next(code for code in wanted if code and code in languages)
    active, page = active_version(language), page_of(request, versions_of(language))
    history = Activation.objects.filter(version__language=language).select_related("version", "created_by")
    jobs = jobs_of(language)
    context = {
        "languages": languages,
        "language": language,
        "policy": policy,
        "active": active,
        "activation": current_activation(language),
        "successor": named_version(active.name, language) if active and is_outdated(active) else None,
        "page": page,
        "rows": rows_of(page.rows, active),
        "labels": {"offensive": counts[language][True], "other": counts[language][False], "more": more},
        "jobs": jobs,
        "busy": any(not job.finished for job in jobs),
        "training_form": TrainingForm(initial={"language": language}),
        "schedule_form": ScheduleForm(instance=current_schedule()),
        "history": history.order_by("-pk")[:HISTORY_SHOWN],
    }
    return render(request, "learning/models.html", context)


@allow(Role.ADMIN)
def version(request: Request, pk: int) -> HttpResponse:
    shown = get_object_or_404(ModelVersion, pk=pk)
    active = active_version(shown.language)
    comparisons = shown.comparisons.select_related("current").defer("differences").order_by("-pk")
    context = {
        "active": active,
        "row": rows_of([shown], active)[0],
        "version": shown,
        "comparisons": comparisons[:HISTORY_SHOWN],
        "card": card_of(shown),
    }
    return render(request, "learning/version.html", context)


@allow(Role.ADMIN)
def comparison(request: Request, pk: int) -> HttpResponse:
    shown = get_object_or_404(Comparison.objects.select_related("candidate", "current"), pk=pk)
    differences = {int(revision): each for revision, each in shown.differences.items()}
    fixed = {revision for revision, each in differences.items() if each["flagged"] == each["offensive"]}
    sides = {"all": set(differences), "fixed": fixed, "broken": differences.keys() - fixed}
    side = asked if (asked := request.GET.get("show", "")) in sides else "all"
    revisions = Revision.objects.filter(pk__in=sides[side]).exclude(text="")
    page = page_of(request, revisions.order_by("-pk"))
    note_seen(request.user, [revision.post_id for revision in page.rows])
    active = active_version(shown.candidate.language)
    context = {
        "comparison": shown,
        "active": active,
        "row": rows_of([shown.candidate], active)[0],
        "measures": [(title, shown.measures[name]) for name, title in MEASURES.items() if shown.measures],
        "side": side,
        "counts": {name: len(members) for name, members in sides.items()},
        "page": page,
        "posts": [(revision, differences[revision.pk]) for revision in page.rows],
    }
    return render(request, "learning/comparison.html", context)
