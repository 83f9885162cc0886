"""Reading what pages and commands are sent."""

from typing import Any

from django.forms import BaseForm
from django.http import QueryDict

from moderation.accounts.refusals import Refusal


def read_ids(data: QueryDict, name: str) -> list[int]:
    """Whatever could not be a row's id is left out."""
    return [int(value) for value in data.getlist(name) if value.isdecimal() and len(value) < 19]


def valid(form: BaseForm, failure: type[Exception] = Refusal) -> dict[str, Any]:
    """The values of a form whose errors have no place of their own on a page."""
    if not form.is_valid():
        raise failure(" ".join(str(errors[0]) for errors in form.errors.values()))
    return form.cleaned_data
