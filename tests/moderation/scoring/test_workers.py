"""What the workers make of a post."""

import json

from django.core.management import call_command

from classifiers import recipes
from moderation.jobs.sweep import work_off
from moderation.posts import states
from moderation.posts.models import Post, Revision
from moderation.posts.policy import current_policy
from moderation.review.evidence import evidence_for
from moderation.scoring.catalogue import activate_model, store_model
from tests.fixtures.review import decide
from tests.toy_posts import toy_examples


def scored(*posts):
    work_off()
    for post in posts:
        post.refresh_from_db()
    return posts


def test_the_model_only_flags(make_post):
    rude, kind = scored(
        make_post("Shut up, you fucking idiot"), make_post("Danke, das war ein schöner Abend")
    )
    assert (rude.language, rude.outcome, rude.hold_reason) == ("en", "held", "flagged")
    assert (kind.language, kind.outcome) == ("de", "cleared")


def test_a_language_without_a_model_is_never_passed_as_clean(make_post, moderator, client_of):
    (post,) = scored(make_post("Je ne comprends pas pourquoi la mairie ferme encore le pont cette semaine"))
    assert (post.language, post.score, post.outcome) == ("fr", None, "held")
    assert "There is no model for French" in client_of(moderator).get("/review/").text


def test_held_posts_are_scored_once_their_language_has_a_model(make_post):
    (post,) = scored(make_post("Merci pour cette belle soirée", language="fr", language_given=True))
    activate_model(None, store_model(None, recipes.train("fast", toy_examples(), "fr"), "ours", "fr"))
    scored(post)
    assert post.score is not None
    assert post.hold_reason != "language"


def test_short_texts_are_scored_in_the_default_language(make_post):
    for post in scored(make_post("thx m8"), make_post("👍")):
        assert (post.language, post.outcome) == ("en", "cleared")


def test_german_posts_get_no_english_hits(make_post):
    for post in scored(make_post("Bitte weniger Salz"), make_post("die Tasse ist dick")):
        assert (post.language, post.current.hits.count()) == ("de", 0)


def test_identity_statements_are_not_flagged(make_post):
    posts = scored(*map(make_post, ["I am gay", "Ich bin Muslima", "My name is Ayşe"]))
    assert [post.outcome for post in posts] == ["cleared"] * 3


def test_an_insult_after_800_polite_words_is_flagged_and_highlighted(make_post):
    (post,) = scored(
        make_post("Thank you all for the kind and helpful answers today. " * 80 + "You stupid idiot.")
    )
    assert post.outcome == "held"
    assert [post.current.text[hit.start : hit.end] for hit in post.current.hits.all()][-1] == "idiot"
    assert "idiot" in evidence_for(post.pk, current_policy()).html.split("<mark")[-1]


def test_a_removed_post_that_is_edited_goes_back_to_a_person(moderator, held_post):
    post = held_post()
    decide(moderator, post)
    with states.changing([post.pk], "edit") as (post,):
        states.reopen(post, Revision.objects.create(post=post, text="Have a nice day"))
    scored(post)
    assert (post.flagged, post.outcome, post.hold_reason, post.label) == (False, "held", "edited", None)


def test_the_score_command_gives_the_workers_numbers(make_post, tmp_path, capfd):
    texts = ["What a load of crap", "Du bist so ein Vollidiot", "See you all tomorrow"]
    scored(*map(make_post, texts))
    (tmp_path / "posts.txt").write_text("\n".join(texts))
    call_command("score", tmp_path / "posts.txt")
    printed = [json.loads(line) for line in capfd.readouterr().out.splitlines()]
    stored = Post.objects.order_by("pk").values_list("score", "flagged")
    assert [(record["score"], record["flagged"]) for record in printed] == list(stored)
