import shutil

import pytest

from lexicon.terms import Term
from moderation.accounts.refusals import Conflict, Forbidden
from moderation.curation.models import Proposal
from moderation.curation.proposals import propose_term, reject_proposals, waiting
from moderation.curation.tasks import propose_terms
from moderation.curation.vector_files import vector_path
from moderation.jobs.sweep import work_off
from moderation.posts.models import Label
from tests.tiny_bert import build_tiny_bert


def search(admin, origin, **arguments):
    job = propose_terms.enqueue(admin, language="en", origin=origin, **arguments)
    work_off(["training"])
    job.refresh_from_db()
    return job


def test_neighbours_wait_with_their_evidence_and_a_rejected_one_stays_away(admin, held_post, vector_file):
    post = held_post("Those snollygosters!")
    shutil.copy(vector_file, vector_path())
    search(admin, "file", source=vector_file.name, seeds={"idiot": 0.75})
    proposal = waiting("en").get()
    assert (proposal.text, proposal.score, proposal.seed) == ("snollygoster", 0.75, "idiot")
    assert proposal.similarity == pytest.approx(0.970, abs=0.001)
    assert proposal.examples == [post.pk]

    reject_proposals(admin, "en", [proposal.pk])
    job = search(admin, "file", source=vector_file.name, seeds={"idiot": 1, "snollygosters": 1})
    assert job.result == {"proposed": 0}


def test_vectors_are_trained_on_the_stored_posts(admin, held_post):
    assert "too few posts" in search(admin, "posts").message
    for word in ["idiot", "fopdoodle"] * 4:
        held_post(f"you are such an utter {word} and you know it " * 20)
    search(admin, "posts", seeds={"idiot": 1})
    assert "fopdoodle" in waiting("en").values_list("text", flat=True)


def test_an_encoder_reads_the_words_of_the_stored_posts(admin, held_post, tmp_path):
    held_post("fopdoodle gobermouch rapscallion ninnyhammer snollygoster you are nice")
    job = search(admin, "encoder", source=str(build_tiny_bert(tmp_path)), seeds={"fopdoodle": 1})
    assert job.result["proposed"] > 1
    assert set(waiting("en").values_list("seed", flat=True)) == {"fopdoodle"}


def test_decisions_propose_words_that_no_term_covers(admin, held_post):
    for text, offensive in [("you idiot fopdoodle", True), ("you gardener", False)] * 5:
        post = held_post(text)
        post.label = Label.objects.create(revision=post.revision, offensive=offensive, origin="decided")
        post.save()
    search(admin, "decisions")
    assert list(waiting("en").values_list("text", "score", "chi_squared")) == [("fopdoodle", 1, 10)]


def test_a_moderator_proposes_words_once(admin, moderator, annotator, held_post, save_terms):
    post = held_post()
    with pytest.raises(Forbidden):
        propose_term(annotator, post, "fopdoodle")
    first = propose_term(moderator, post, " Fopdoodle, ")
    assert propose_term(moderator, post, "fopdoodle") == first
    reject_proposals(admin, "en", [first.pk])
    for words in ("FOPDOODLE", "idiot"):
        with pytest.raises(Conflict):
            propose_term(moderator, post, words)
    save_terms(Term("fopdoodle"))
    assert Proposal.objects.get().status == "approved"
