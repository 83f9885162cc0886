import pytest

from classifiers.evaluation.errors import error_type, sort_errors
from classifiers.evaluation.values import Mistake


@pytest.mark.parametrize(
    ("language", "score", "text", "expected"),
    [
        ("en", 0.97, "Damn, don't you hate it when the bus is late?", "rhetorical"),
        ("en", 0.7, "@USER why is my phone always dead", "rhetorical"),
        ("en", 0.8, "@USER @USER That sucks!", "swear_word"),
        ("en", 0.8, "I suck at chess lol", "humour"),
        ("en", 0.3, "the new manager is such a cockwomble", "rare_word"),
        ("en", 0.97, "you are a stupid loser", "doubtful_label"),
        ("en", 0.01, "The meeting has been moved to Tuesday", "doubtful_label"),
        ("en", 0.3, "@USER @USER @USER @USER she is https://example.com/?a=1", "too_short"),
        ("en", 0.3, "people like that belong somewhere far away", "other"),
        ("de", 0.7, "Seit wann gilt das hier eigentlich", "rhetorical"),
        ("de", 0.7, "So ein blödes Wetter haben wir heute", "swear_word"),
        ("de", 0.7, "Na toll, der Zug ist wieder weg 😂", "humour"),
        ("de", 0.3, "Diese Obervollpfosten im Rathaus", "rare_word"),
        ("de", 0.95, "Du bist ein Idiot", "doubtful_label"),
        ("fr", 0.3, "ah bon", "too_short"),
    ],
)
def test_rules(language, score, text, expected):
    assert error_type(Mistake("1", text, language, score, score >= 0.5)) == expected


def test_groups_have_shares_frequent_words_and_the_surest_mistake_first():
    posts = [("this weather sucks sucks", 0.6), ("the train sucks", 0.8), ("what crap", 0.3), ("so?", 0.6)]
    groups = sort_errors([Mistake(text, text, "en", score, score > 0.5) for text, score in posts])
    assert [(group.type.key, group.share) for group in groups[:2]] == [
        ("swear_word", 0.75),
        ("rhetorical", 0.25),
    ]
    assert (groups[0].wrongly_flagged, groups[0].missed, groups[0].words[0]) == (2, 1, ("sucks", 2))
    assert [mistake.score for mistake in groups[0].mistakes] == [0.8, 0.3, 0.6]
