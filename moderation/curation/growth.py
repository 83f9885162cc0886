"""Finds proposals: among the seeds' neighbours, or among the words of posts that people found offensive."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from lexicon.expansion import biased_words, expand
from lexicon.index import Entry
from lexicon.matcher import Matcher
from lexicon.phrases import term_key
from lexicon.terms import Term
from moderation.accounts.refusals import Refusal
from moderation.curation.current import current_terms
from moderation.curation.models import Proposal
from moderation.curation.proposals import EXAMPLES
from moderation.curation.term_files import caution
from moderation.curation.values import LONGEST_TERM
from moderation.curation.vector_files import encoded_words_path, vector_path
from moderation.jobs.models import Job
from moderation.posts.models import Post
from moderation.posts.queries import labelled_posts

if TYPE_CHECKING:
    from gensim.models import KeyedVectors

MOST_PROPOSALS = 500
# Only the newest posts are read, which bounds time and memory.
MOST_POSTS = 200_000


def _posts(language: str) -> QuerySet[Post]:
    return Post.objects.filter(language=language, erased_at=None).order_by("-pk")


def _wanted(language: str) -> Callable[[str], bool]:
    """Not what the lexicon finds already, was proposed before, is a form of a rejected word, or harmless."""
    find = Matcher(current_terms(language), language).find
    earlier = Proposal.objects.filter(language=language)
    known = set(earlier.values_list("key", flat=True))
    for text in earlier.filter(status=Proposal.Status.REJECTED).values_list("text", flat=True):
        known.update(Entry(text.lower(), "forms", language).forms)
    return lambda word: (
        not (
            len(word) > LONGEST_TERM or term_key(word) in known or find(word) or caution(word, language, None)
        )
    )


def from_decisions(language: str) -> list[Proposal]:
    labelled = labelled_posts().filter(language=language).order_by("-pk")
    texts = labelled.values_list("revision__text", "label__offensive")[:MOST_POSTS]
    new = partial(Proposal, language=language, origin=Proposal.Origin.DECISIONS)
    words = biased_words(texts.iterator(), _wanted(language))
    found = (new(text=word.text, score=word.score, chi_squared=word.chi_squared) for word in words)
    return _with_examples(found, labelled.filter(label__offensive=True), language)


def from_seeds(job: Job, language: str, seeds: Sequence[Term], origin: str, source: str) -> list[Proposal]:
    """`source` names the vector file or the encoder."""
    vectors = _vectors(job, language, seeds, origin, source)
    job.report(0, 0, _("Looking for neighbours"))
    is_wanted = _wanted(language)
    new = partial(Proposal, language=language, origin=origin)
    # A seed that is no term yet is the first thing to propose.
    found = [new(text=s.text, score=s.score, seed=s.text, similarity=1) for s in seeds if is_wanted(s.text)]
    found += [new(**neighbour._asdict()) for neighbour in expand(seeds, vectors, is_wanted)]
    return _with_examples(found, _posts(language), language)


def _vectors(job: Job, language: str, seeds: Sequence[Term], origin: str, source: str) -> "KeyedVectors":
    from lexicon import vectors  # gensim takes a second to import.

    texts = _posts(language).values_list("revision__text", flat=True)[:MOST_POSTS].iterator()
    try:
        if origin == Proposal.Origin.FILE:
            job.report(0, 0, _("Reading the vectors"))
            return vectors.read_vectors(vector_path(source))
        if origin == Proposal.Origin.POSTS:
            job.report(0, 0, _("Training vectors on the stored posts"))
            return vectors.train_vectors(texts)
        job.report(0, 0, _("Loading the encoder"))
        encoder = source or vectors.default_encoder(language)
        return vectors.encode_vectors(
            texts,
            [seed.text.lower() for seed in seeds],
            encoder,
            encoded_words_path(encoder, language),
            lambda done, total: job.report(done, total, _("Encoding the posts' words")),
        )
    except vectors.VectorError as error:
        raise Refusal(str(error)) from error


def _with_examples(found: Iterable[Proposal], posts: QuerySet[Post], language: str) -> list[Proposal]:
    best: dict[str, Proposal] = {}
    for proposal in found:
        proposal.key = term_key(proposal.text)
        best.setdefault(proposal.key, proposal)
        if len(best) == MOST_PROPOSALS:
            break
    by_text = {proposal.text: proposal for proposal in best.values()}
    matcher = Matcher(map(Term, by_text), language)
    for post_id, text in posts.values_list("pk", "revision__text")[:MOST_POSTS].iterator():
        for term in {hit.term for hit in matcher.find(text)}:
            if len(by_text[term].examples) < EXAMPLES:
                by_text[term].examples.append(post_id)
    return list(best.values())
