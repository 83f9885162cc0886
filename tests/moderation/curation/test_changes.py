import pytest

from lexicon.terms import Term
from moderation.accounts.models import AuditEntry
from moderation.accounts.refusals import Conflict, Forbidden
from moderation.curation.changes import restoring, save_changes, undoing
from moderation.curation.current import current_version, terms_by_key
from moderation.curation.drafts import draft_changes, save_draft
from moderation.curation.values import holds_posts


def test_a_change_is_a_version_with_its_author(admin, save_terms):
    version = save_terms(Term("Fopdoodle", 0.5), without=["idiot"])
    assert version == current_version() and version.created_by == admin
    assert terms_by_key("en")["fopdoodle"] == Term("Fopdoodle", 0.5)
    assert "idiot" not in terms_by_key("en") and "idiot" in terms_by_key("de")
    assert AuditEntry.objects.get(action="change_terms").details["terms"] == 2
    assert save_terms(Term("Fopdoodle", 0.5)) is None


def test_only_admins_change_terms(moderator, annotator):
    for user in (moderator, annotator):
        with pytest.raises(Forbidden):
            save_changes(user, "en", {"idiot": None})


def test_undo_takes_back_one_version_and_restore_all_later_ones(admin, save_terms):
    start, starter = current_version(), terms_by_key("en")
    first = save_terms(Term("fopdoodle"), Term("idiot", 0.1, "exact", ("idiot savant",), True))
    save_terms(Term("gobermouch"), without=["moron"])
    save_terms(Term("fopdoodle", 0.5))
    save_terms(Term("lauch"), language="de")
    save_changes(admin, "en", undoing(first))
    assert terms_by_key("en").keys() ^ starter.keys() == {"gobermouch", "moron"}
    save_changes(admin, "en", restoring(start, "en"))
    assert terms_by_key("en") == starter
    assert "lauch" in terms_by_key("de")


def test_a_draft_is_refused_once_its_language_has_changed(admin, save_terms):
    draft = draft_changes(admin, "en", {"idiot": None}, "edit", preview={})
    save_terms(Term("fopdoodle"))
    with pytest.raises(Conflict):
        save_draft(admin, draft, "")
    assert "idiot" in terms_by_key("en")


@pytest.mark.parametrize(
    ("term", "holds"),
    [
        (Term("fopdoodle", 0.75), True),
        (Term("fopdoodle", 0.5), False),
        (Term("fopdoodle", 0.25, always_flag=True), True),
        (Term("asshole", 1), False),
        (Term("Assholes", 0.75), False),
        (Term("absurd", 0.75), True),
    ],
)
def test_strong_terms_that_the_models_do_not_know_hold_posts(term, holds):
    assert holds_posts(term, "en") == holds
