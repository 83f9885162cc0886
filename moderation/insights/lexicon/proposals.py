"""Asking for proposals, and answering them."""

from collections.abc import Sequence

from django import forms
from django.contrib import messages
from django.db.models import F
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_POST

from lexicon.matcher import Matcher
from lexicon.terms import Term
from moderation.accounts.access import Request, allow
from moderation.accounts.inputs import read_ids, valid
from moderation.accounts.models import Role
from moderation.accounts.paging import page_of
from moderation.accounts.refusals import Refusal
from moderation.annotation.blindness import note_seen
from moderation.curation.models import Kind, Proposal
from moderation.curation.proposals import approving, propose_term, reject_proposals, waiting
from moderation.curation.tasks import propose_terms
from moderation.curation.vector_files import keep_vectors
from moderation.insights.lexicon.drafts import to_preview
from moderation.insights.lexicon.forms import GrowForm, TextForm, score_field
from moderation.insights.lexicon.pages import excerpt, show_page
from moderation.jobs.models import Job
from moderation.posts.models import Post


class ScoreForm(forms.Form):
    score = score_field()


@allow(Role.ADMIN)
def listing(request: Request, language: str) -> HttpResponse:
    # People's proposals come first. A search stores its own best first.
    ordered = waiting(language).order_by(F("created_by").asc(nulls_last=True), "pk")
    page = page_of(request, ordered.select_related("created_by"))
    ids = [pk for proposal in page.rows for pk in proposal.examples]
    texts = dict(Post.objects.filter(pk__in=ids, erased_at=None).values_list("pk", "revision__text"))
    note_seen(request.user, texts)
    rows = []
    for proposal in page.rows:
        find = Matcher([Term(proposal.text, proposal.score)], language).find
        examples = [(pk, excerpt(texts[pk], find(texts[pk]))) for pk in proposal.examples if pk in texts]
        rows.append((proposal, examples))
    job = Job.objects.filter(task=propose_terms.name, arguments__language=language).order_by("pk").last()
    return show_page(request, "proposals", language, page=page, rows=rows, job=job)


@allow(Role.ADMIN)
@require_POST
def answer(request: Request, language: str) -> HttpResponse:
    ids = read_ids(request.POST, "proposal")
    if not ids:
        raise Refusal(_("No proposal is selected. Go back, and tick some."))
    if "reject" in request.POST:
        count = reject_proposals(request.user, language, ids)
        text = ngettext("%(count)d proposal is rejected.", "%(count)d proposals are rejected.", count)
        messages.success(request, text % {"count": count})
        return redirect("curation:proposals", language)
    scores = {pk: valid(ScoreForm(request.POST, prefix=str(pk)))["score"] for pk in ids}
    return to_preview(request, language, approving(language, scores), Kind.PROPOSALS)


@allow(Role.ADMIN)
def grow(request: Request, language: str) -> HttpResponse:
    if request.method != "POST":
        return show_grow_form(request, language, [])
    if request.POST.get("origin") == Proposal.Origin.DECISIONS:
        propose_terms.enqueue(request.user, language=language, origin=Proposal.Origin.DECISIONS)
        return redirect("curation:proposals", language)
    form = GrowForm(language, request.POST, request.FILES)
    if not form.is_valid():
        return show_page(request, "grow", language, form=form)
    values = form.cleaned_data
    source = values["encoder"]
    if values["origin"] == Proposal.Origin.FILE:
        source = keep_vectors(request.user, values["upload"]) if values["upload"] else values["stored"]
    propose_terms.enqueue(
        request.user, language=language, origin=values["origin"], seeds=values["seeds"], source=source
    )
    return redirect("curation:proposals", language)


def show_grow_form(request: Request, language: str, seeds: Sequence[Term]) -> HttpResponse:
    lines = "\n".join(f"{seed.text} {seed.score:g}" for seed in seeds)
    return show_page(request, "grow", language, form=GrowForm(language, initial={"seeds": lines}))


@allow(Role.MODERATOR)
@require_POST
def propose(request: Request, pk: int) -> HttpResponse:
    post = get_object_or_404(Post, pk=pk)
    try:
        result = {"proposal": propose_term(request.user, post, valid(TextForm(request.POST))["text"])}
    except Refusal as refusal:
        # The dialog covers the page's own place for notices.
        return render(request, "curation/proposed.html", {"refusal": refusal})
    return render(request, "curation/proposed.html", result)
