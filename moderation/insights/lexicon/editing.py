"""Edits to one term, to rows of the table, and to many terms at once. Each leads to a preview."""

from dataclasses import asdict, replace
from typing import Any

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from lexicon import terms
from lexicon.phrases import term_key
from moderation.accounts.access import Request, allow
from moderation.accounts.inputs import read_ids, valid
from moderation.accounts.models import Role
from moderation.accounts.refusals import Conflict, Refusal
from moderation.curation.current import terms_by_key
from moderation.curation.models import Kind, Mode, Term, TermChange
from moderation.curation.values import Change
from moderation.insights.lexicon.drafts import to_preview
from moderation.insights.lexicon.forms import RowForm, SearchForm, TermForm, TextForm
from moderation.insights.lexicon.pages import show_page
from moderation.insights.lexicon.proposals import show_grow_form

BULK_EDITS: dict[str, dict[str, Any]] = {
    **{f"score:{score:g}": {"score": score} for score in (0.0, 0.25, 0.5, 0.75, 1.0)},
    **{f"mode:{mode}": {"mode": mode} for mode in Mode.values},
    "flag": {"always_flag": True},
    "unflag": {"always_flag": False},
}


@allow(Role.ADMIN)
def term(request: Request, language: str) -> HttpResponse:
    """Edits the term named in the query string, or adds one."""
    listed = terms_by_key(language)
    text = valid(TextForm(request.GET))["text"]
    key = term_key(text)
    old = listed.get(key)
    if old and "remove" in request.POST:
        return to_preview(request, language, {key: None}, Kind.EDIT)
    initial = asdict(old) | {"exceptions": "\n".join(old.exceptions)} if old else {"text": text}
    form = TermForm(request.POST or None, initial=initial)
    if form.is_valid():
        new = terms.Term(**form.cleaned_data)
        new_key = term_key(new.text)
        if new_key == key or new_key not in listed:
            return to_preview(request, language, ({key: None} if old else {}) | {new_key: new}, Kind.EDIT)
        form.add_error("text", _("That is a term already. Search for it in the list."))
    rows = TermChange.objects.filter(key=key, version__language=language).select_related(
        "version__created_by"
    )
    history = [
        (row.version, Change.from_json(key, row.before, row.after)) for row in rows.order_by("-pk")[:20]
    ]
    return show_page(request, "term", language, form=form, term=old, history=history)


@allow(Role.ADMIN)
@require_POST
def rows(request: Request, language: str) -> HttpResponse:
    edits = _inline_edits(request, language)
    for row in _stored(language, set(read_ids(request.POST, "suggestion"))):
        if row.suggested_score is not None:
            edits[row.key] = replace(edits.get(row.key) or row.value(), score=row.suggested_score)
    if bulk := request.POST.get("bulk"):
        if "everything" in request.POST:
            chosen = list(SearchForm(request.GET).terms(language))
        else:
            chosen = _stored(language, set(read_ids(request.POST, "term")))
        if not chosen:
            raise Refusal(_("No term is selected. Go back, and tick some."))
        if bulk == "grow":
            return show_grow_form(request, language, [row.value() for row in chosen])
        if bulk != "remove" and bulk not in BULK_EDITS:
            raise Refusal(_("That is not an edit that the list offers."))
        for row in chosen:
            edited = edits.get(row.key) or row.value()
            edits[row.key] = None if bulk == "remove" else replace(edited, **BULK_EDITS[bulk])
    return to_preview(request, language, edits, Kind.EDIT)


def _stored(language: str, ids: set[int]) -> list[Term]:
    """A changed term gets a new row, so a missing one means that the page is out of date."""
    found = list(Term.objects.filter(language=language, pk__in=ids).order_by("key"))
    if len(found) < len(ids):
        raise Conflict(_("Someone has changed one of these terms meanwhile. Go back, and reload the list."))
    return found


def _inline_edits(request: Request, language: str) -> dict[str, terms.Term | None]:
    forms = {pk: RowForm(request.POST, prefix=str(pk)) for pk in read_ids(request.POST, "row")}
    edited = {pk: form for pk, form in forms.items() if form.has_changed()}
    edits: dict[str, terms.Term | None] = {}
    for row in _stored(language, set(edited)):
        values = valid(edited[row.pk])
        edits[row.key] = replace(row.value(), **{name: values[name] for name in edited[row.pk].changed_data})
    return edits
