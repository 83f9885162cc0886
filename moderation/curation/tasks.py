from lexicon.terms import Term
from moderation.curation.current import current_terms
from moderation.curation.models import Proposal
from moderation.jobs.models import Job
from moderation.jobs.registry import task


@task("training")
def propose_terms(
    job: Job, language: str, origin: str, seeds: dict[str, float] | None = None, source: str = ""
) -> dict[str, int]:
    """Without seeds, every term from 0.5 up is one."""
    from moderation.curation import growth
    from moderation.curation.proposals import add_proposals

    if origin == Proposal.Origin.DECISIONS:
        found = growth.from_decisions(language)
    else:
        terms = [Term(*seed) for seed in (seeds or {}).items()]
        terms = terms or [term for term in current_terms(language) if term.score >= 0.5]
        found = growth.from_seeds(job, language, terms, origin, source)
    add_proposals(job.created_by, found)
    return {"proposed": len(found)}
