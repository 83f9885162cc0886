import numpy as np
import pytest
from gensim.models import FastText, KeyedVectors
from gensim.models.fasttext import save_facebook_model
from scipy.stats import chi2_contingency

from lexicon.expansion import biased_words, expand, to_bin
from lexicon.terms import Term
from lexicon.vectors import VectorError, read_vectors, train_vectors


def test_scores_fall_into_the_five_bins():
    assert [to_bin(score) for score in (-1, 0.12, 0.13, 0.5, 0.7, 0.9, 2)] == [0, 0, 0.25, 0.5, 0.75, 1, 1]


def test_a_neighbour_scores_its_best_seed_times_the_similarity():
    vectors = KeyedVectors(2)
    vectors.add_vectors(
        ["Idiot", "fool", "dolt", "opposite"], np.array([[1, 0], [0, 1], [0.6, 0.8], [-1, 0]])
    )
    found = expand([Term("idiot", 1), Term("fool", 0.5), Term("unknown")], vectors, lambda word: True)
    assert found == [("dolt", 0.5, "idiot", pytest.approx(0.6))]


def test_each_seed_has_a_hundred_neighbours():
    words = [f"wo{a}{b}" for a in "abcdefghijkl" for b in "abcdefghijkl"]
    vectors = KeyedVectors(2)
    vectors.add_vectors(words, np.array([[1, place / 1000] for place in range(len(words))]))
    assert [word.text for word in expand([Term(words[0])], vectors, bool)] == words[1:101]


def test_chi_squared_is_pearsons():
    labelled = [("you dolt", True)] * 8 + [("you dolt", False), ("you", True)] + [("you dear", False)] * 20
    (word,) = biased_words(labelled, bool)
    assert (word.text, word.score) == ("dolt", 1)
    assert word.chi_squared == pytest.approx(chi2_contingency([[8, 1], [1, 20]], correction=False).statistic)


def test_vectors_are_read_in_every_format(tmp_path):
    sentences = ["du blöder depp"] * 5
    trained = train_vectors(sentences)
    trained.save_word2vec_format(str(tmp_path / "a.vec"))
    trained.save_word2vec_format(str(tmp_path / "b.bin"), binary=True)
    fasttext = FastText([line.split() for line in sentences], vector_size=4, bucket=10, workers=1)
    save_facebook_model(fasttext, str(tmp_path / "c.bin"))
    for path in tmp_path.iterdir():
        assert set(read_vectors(path).index_to_key) == {"du", "blöder", "depp"}


@pytest.mark.parametrize("content", [b"", b"word list", b"3 2\na 1 2\n", b"\xba\x16\x4f\x2f\x0c"])
def test_other_files_are_refused(tmp_path, content):
    (tmp_path / "a.vec").write_bytes(content)
    with pytest.raises(VectorError, match="not a word2vec"):
        read_vectors(tmp_path / "a.vec")
