import pytest
from django.core.management import CommandError, call_command

from lexicon.terms import Term
from moderation.curation.current import current_version, terms_by_key
from moderation.curation.term_files import export_terms
from moderation.jobs.sweep import work_off

HURTLEX = "id\tpos\tlemma\tlevel\n" + "".join(
    f"DE{number}\tn\t{word}\tinclusive\n"
    for number, word in enumerate(["als", "frau", "jude", "lurch", "Idiot"])
)


@pytest.fixture
def run(db, tmp_path):
    def import_terms(content, *options, name="list.txt", language="en"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        before = terms_by_key(language)
        call_command("import_terms", tmp_path / name, "--language", language, *options)
        return [term for key, term in terms_by_key(language).items() if before.get(key) != term]

    return import_terms


@pytest.mark.parametrize(
    "content",
    [
        "term,score\nfopdoodle,0.9\n",
        "Score;Term\r\n0,9;fopdoodle\r\n".encode("utf-16"),
        "fopdoodle\t0.9\n",
        '{"term": "fopdoodle", "score": 0.9}\n',
    ],
)
def test_tables_as_people_save_them(run, content):
    assert run(content) == [Term("fopdoodle", 0.9)]


def test_a_plain_list_adds_words_and_leaves_listed_scores_alone(run):
    added = run("# my list\nfopdoodle\nIDIOT\n\ngobermouch*\nFopdoodle\n")
    assert added == [Term("fopdoodle", 0.5), Term("gobermouch", 0.5, "substring")]


def test_an_unscored_form_of_a_starter_term_keeps_its_strength(run):
    assert run("assholes\n") == [Term("assholes", terms_by_key("en")["asshole"].score)]


def test_everyday_and_identity_words_need_a_separate_yes(run, capsys):
    assert run(HURTLEX, language="de") == [Term("lurch", 0.5)]
    assert "als, frau, jude" in capsys.readouterr().err
    assert [term.text for term in run(HURTLEX, "--include-held-back", language="de")] == [
        "als",
        "frau",
        "jude",
    ]


def test_bad_rows_are_named_and_the_others_imported(run, capsys):
    with pytest.raises(CommandError, match="4 rows"):
        run(f"term,score\naaa,nan\nfopdoodle,1\nbbb,7\n---,1\n{'c' * 101},1\n")
    assert "Row 4: the score '7' is not between 0 and 1." in capsys.readouterr().err
    assert "fopdoodle" in terms_by_key("en")


def test_an_export_imports_as_the_same_terms(run, save_terms):
    save_terms(Term("@$$hat", 0.3, "exact", ("a, b", "c"), True), Term("=fopdoodle", 0))
    exported = b"".join(export_terms("en"))
    assert b"'=fopdoodle" in exported
    run(exported, "--include-held-back", name="terms.csv", language="fr")
    assert terms_by_key("fr") == terms_by_key("en")


def test_a_dry_run_previews_and_saves_nothing(run, make_post, capsys):
    make_post("Good morning, dear fopdoodle", language="en", language_given=True)
    work_off()
    version = current_version()
    assert run("fopdoodle\n", "--always-flag", "--dry-run") == []
    assert "enter the queue: 1" in capsys.readouterr().out
    assert current_version() == version
