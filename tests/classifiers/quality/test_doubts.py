import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classifiers.quality.copies import copy_groups
from classifiers.quality.doubts import rank_doubts
from classifiers.quality.seen import seen_in_training
from classifiers.quality.values import LabelledPost
from classifiers.starter import starter_folder
from classifiers.starter.sentences import written_sentences
from classifiers.storage import load_model

THINGS = ["bus", "garden", "report", "film", "kitchen", "match", "concert", "bridge", "lesson", "market"]
POSTS = [
    LabelledPost(f"{thing}-{number}", frame.format(thing), offensive, "en")
    for number, (frame, offensive) in enumerate(
        [
            ("{} fucking moron", True),
            ("shitty {}, asshole", True),
            ("lovely {} today", False),
            ("thanks, {}", False),
        ]
    )
    for thing in THINGS
]
UNCLEAR = LabelledPost("x", "Well that was quite something, Quentin", False, "en", shipped_score=0.4)


def doubt_of(post, *others, **options):
    return next(doubt for doubt in rank_doubts([post, *others], **options) if doubt.id == post.id)


@pytest.mark.parametrize("shipped", [lambda _: None, lambda code: load_model(starter_folder("fast", code))])
def test_flipped_labels_come_first_with_a_reason_and_a_suggestion(shipped):
    posts = [
        post._replace(offensive=not post.offensive) if row in (3, 25) else post
        for row, post in enumerate(POSTS)
    ]
    doubts = rank_doubts(posts, shipped)
    assert {(doubt.id, doubt.suggested) for doubt in doubts[:2]} == {("film-0", True), ("match-2", False)}
    assert [bool(doubt.reasons) for doubt in doubts] == [True] * 2 + [False] * 38


def test_a_posts_score_does_not_depend_on_its_own_label_or_a_copys():
    def score(label):
        post = UNCLEAR._replace(offensive=label)
        return doubt_of(post, post._replace(id="y", text=f"RT @a {post.text} indeed"), *POSTS).score

    assert score(True) == score(False)


def test_a_shipped_model_has_no_say_on_a_text_that_it_was_trained_on():
    taught = UNCLEAR._replace(text="@USER " + written_sentences("en")[0].text.upper())
    assert doubt_of(taught._replace(shipped_score=0.99)).score == 0.5
    assert doubt_of(UNCLEAR._replace(shipped_score=0.99)).score == pytest.approx(0.99)


def test_corpus_texts_are_recognised_by_their_checksums():
    assert seen_in_training(["@someone Thank |LBR| you &amp;amp;!", UNCLEAR.text]).tolist() == [True, False]


@pytest.mark.parametrize(
    ("kind", "changes", "others"),
    [
        ("override", {"overridden_score": 0.97}, []),
        ("votes", {"votes": (False, False, False, True, True)}, []),
        ("near_copy", {}, [UNCLEAR._replace(id="y", text=UNCLEAR.text + " again!", offensive=True)]),
    ],
)
def test_other_evidence_raises_the_doubt(kind, changes, others):
    found = doubt_of(UNCLEAR._replace(**changes), *others)
    assert found.doubt > doubt_of(UNCLEAR).doubt
    assert [(reason.kind, reason.post_ids) for reason in found.reasons] == [(kind, ("y",) * len(others))]


def test_unanimous_votes_lower_it_and_an_unsure_override_does_nothing():
    assert doubt_of(UNCLEAR._replace(votes=(False,) * 3)).doubt < doubt_of(UNCLEAR).doubt
    assert doubt_of(UNCLEAR._replace(overridden_score=0.6)) == doubt_of(UNCLEAR)


def test_one_word_that_changes_the_meaning_is_no_conflict():
    rude = UNCLEAR._replace(id="y", text=UNCLEAR.text + " asshole", offensive=True, shipped_score=0.95)
    assert doubt_of(UNCLEAR, rude).reasons == ()


def test_near_copies():
    base = "the trains are late again this morning"
    same = [base, f"@a {base.upper()}!! http://t.co/x", base.replace("morning", "evening"), f"{base} sadly"]
    different = ["the trains are early again this evening too", "you fool", "you star", "😀", "🖕", ""]
    assert copy_groups(same + different).tolist() == [0, 0, 0, 0, 1, 2, 3, 4, 5, 6]


@given(st.lists(st.text(), min_size=1, max_size=6))
@settings(derandomize=True, deadline=None, max_examples=50)
def test_equal_texts_always_share_a_group(texts):
    groups = copy_groups(texts * 2).tolist()
    assert groups[: len(texts)] == groups[len(texts) :]


def test_a_site_with_a_more_lenient_line_is_not_doubted_for_it():
    scores = [number / 200 for number in range(200)]
    posts = [
        LabelledPost(n, f"post {n}x", score > 0.7, "en", shipped_score=score)
        for n, score in enumerate(scores)
    ]
    assert not [doubt.id for doubt in rank_doubts(posts) if doubt.doubt > 0.5]


def test_no_posts_one_class_and_mixed_languages():
    assert rank_doubts([]) == []
    posts = [*POSTS[:3], LabelledPost("de", "Du Idiot", True, "de"), LabelledPost("fr", "salut", True, "fr")]
    assert {doubt.id for doubt in rank_doubts(posts)} == {post.id for post in posts}
