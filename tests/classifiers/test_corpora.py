import pytest

from classifiers.corpora import is_validation, load_corpus, repair
from classifiers.values import Example, ModelError

TEST_FILES = {
    "germeval2018/germeval2018.test.txt": "Auch im Test\tOTHER\tOTHER\n",
    "olid/testset-levela.tsv": 'id\ttweet\r\n1\t"a ""fool"" &amp; more"\r\n',
    "olid/labels-levela.csv": "1,OFF\n",
    "olid/labels-levelb.csv": "1,TIN\n",
    "olid/labels-levelc.csv": "1,GRP\n",
    "offenseval2020/test_a_tweets.tsv": "id\ttweet\n",
    "offenseval2020/englishA-goldlabels.csv": "",
    "hatecheck_en/test_suite_cases.csv": "test_case,label_gold\n",
    "toxic_spans/tsd_trial.csv": "spans,text\n",
}


@pytest.fixture
def data(tmp_path):
    rows = [f'"Satz {number}\tOFFENSE\tINSULT' for number in range(100)] + [
        "@wer auch im Test!\tOTHER\tOTHER"
    ]
    for name, content in {**TEST_FILES, "germeval2018/germeval2018.training.txt": "\n".join(rows)}.items():
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
    return tmp_path


def test_the_splits_share_the_training_file_less_the_test_texts(data):
    train, validation = (load_corpus(data, "germeval2018", split) for split in ("train", "validation"))
    assert 0 < len(validation) < 20
    assert sorted(train + validation) == sorted(Example(f'"Satz {n}', True, "insult") for n in range(100))


def test_olid_levels_become_a_category(data):
    assert load_corpus(data, "olid", "test") == [Example('a "fool" & more', True, "abuse")]


def test_copies_of_a_text_fall_on_the_same_side():
    assert all(is_validation(f"post {n}") == is_validation(f"@bob Post {n}! URL") for n in range(100))


def test_escapes_are_repaired():
    assert repair("a |LBR| b <U+0001F923> &lt;3") == "a\nb 🤣 <3"


def test_a_missing_file_is_named(data):
    with pytest.raises(ModelError, match=r"gahd\.csv"):
        load_corpus(data, "gahd", "train")
