import pytest
from django.utils import translation

from moderation.posts.models import Category
from moderation.posts.policy import current_policy
from moderation.review import undo
from moderation.review.appeals.actions import file_appeal
from moderation.review.reasons.statements import statements_for
from moderation.review.reports.actions import report_post
from tests.fixtures.review import decide


def statement(post):
    return statements_for([post], current_policy()).get(post.pk)


def test_a_statement_gives_rule_facts_and_redress_but_no_personal_data(removed_post):
    found = statement(removed_post)
    for words in (
        "was removed on",
        "rule “Insult”",
        "An automated system flagged",
        "A moderator",
        "can appeal",
    ):
        assert words in found.text
    assert found.data["category"] == "STATEMENT_CATEGORY_CYBER_VIOLENCE"
    assert (found.data["source_type"], found.data["automated_detection"]) == ("SOURCE_VOLUNTARY", "Yes")
    assert found.data["automated_decision"] == "AUTOMATED_DECISION_NOT_AUTOMATED"
    assert "clown" not in str(found) and "gus" not in str(found)


def test_it_is_in_the_posts_language_whatever_the_readers_is(moderator, scored_post, removed_post):
    german = scored_post(language="de")
    report_post(None, german.pk)
    decide(moderator, german, "relabel:threat")
    found = statement(german)
    assert "Regel „Drohung“" in found.text and "gemeldet" in found.text
    assert (found.data["source_type"], found.data["automated_detection"]) == (
        "SOURCE_TYPE_OTHER_NOTIFICATION",
        "No",
    )
    with translation.override("de"):
        assert "rule “Insult”" in statement(removed_post).text


def test_another_language_gets_the_sites_default(moderator, held_post):
    post = held_post(language="fr")
    decide(moderator, post)
    assert statement(post).language == "en"


def test_an_admins_own_words_are_quoted(removed_post):
    Category.objects.filter(key="insult").update(name="Rule {3}", description="Be kind.")
    assert "rule “Rule {3}”: Be kind." in statement(removed_post).text


@pytest.mark.parametrize("how", ["undo", "override"])
def test_a_removal_that_no_longer_stands_has_none(moderator, removed_post, how):
    if how == "undo":
        undo.undo(moderator, removed_post.decisions.get())
    else:
        decide(moderator, removed_post, "override")
    assert statement(removed_post) is None


def test_an_upheld_removal_offers_no_second_appeal(admin, removed_post):
    file_appeal(None, removed_post.pk)
    decide(admin, removed_post, "uphold")
    text = statement(removed_post).text
    assert "upheld" in text and "can appeal" not in text
