"""Turns texts into verdicts. Workers, commands and endpoints all go through here, so they agree."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from classifiers.values import Assessment, Progress
from lexicon.terms import Hit
from moderation.curation.current import current_version, matcher_for
from moderation.posts.models import HoldReason
from moderation.posts.policy import current_policy
from moderation.scoring.catalogue import active_version, languages_of, named_version, warm_model
from moderation.scoring.models import ModelVersion


class Verdict(NamedTuple):
    language: str
    # Both are None if the language has no model.
    version: ModelVersion | None
    assessment: Assessment | None
    hits: Sequence[Hit]
    # Whether `version` is the fast model standing in for one whose encoder is not there.
    stand_in: bool = False

    @property
    def hold_reason(self) -> str:
        """Why a person should see the text; empty if nobody needs to."""
        if self.assessment and self.assessment.flagged:
            return HoldReason.FLAGGED
        if any(hit.always_flag for hit in self.hits):
            return HoldReason.TERM
        return "" if self.assessment else HoldReason.LANGUAGE


class Scorer:
    """The policy, the lexicon and the models as they are when it is made."""

    def __init__(self, model_name: str | None = None, downloads: Progress | None = None) -> None:
        """Without a name, each language's active model scores.

        Given `downloads`, it waits for a missing encoder and reports there. Else the fast model stands in.
        """
        self.downloads = downloads
        self.model_name = model_name
        self.policy = current_policy()
        self.lexicon_version = current_version()
        self.versions: dict[str, ModelVersion | None] = {}
        languages = languages_of(model_name) if model_name else []
        # Asking for a model that knows one language says which language the texts are in.
        self.only_language = languages[0] if len(languages) == 1 else ""

    def version_for(self, language: str) -> ModelVersion | None:
        if language not in self.versions:
            name = self.model_name
            self.versions[language] = named_version(name, language) if name else active_version(language)
        return self.versions[language]

    def languages_of(self, texts: Sequence[str], given: Sequence[str | None]) -> list[str]:
        languages = [language or self.only_language for language in given]
        if unknown := [index for index, language in enumerate(languages) if not language]:
            from classifiers.language import detect_languages

            detected = detect_languages([texts[index] for index in unknown], self.policy.default_language)
            for index, language in zip(unknown, detected, strict=True):
                languages[index] = language
        return languages

    def score(
        self,
        texts: Sequence[str],
        languages: Sequence[str | None],
        explain: bool = False,
        attributes: bool = False,
    ) -> list[Verdict]:
        """A verdict per text, in order. An empty language is detected.

        `attributes` changes no verdict, but takes longer: it adds all that the model's other heads say.
        """
        positions = defaultdict(list)
        for index, language in enumerate(self.languages_of(texts, languages)):
            positions[language].append(index)
        verdicts: dict[int, Verdict] = {}
        for language, indexes in positions.items():
            scored = self.score_language([texts[index] for index in indexes], language, explain, attributes)
            verdicts.update(zip(indexes, scored, strict=True))
        return [verdicts[index] for index in range(len(texts))]

    def score_language(
        self, texts: list[str], language: str, explain: bool, attributes: bool
    ) -> list[Verdict]:
        hits = matcher_for(language, self.lexicon_version).find_all(texts)
        version = self.version_for(language)
        if version is None:
            return [Verdict(language, None, None, own) for own in hits]
        stand_in = None
        if self.downloads:
            warm_model(version).prepare(self.downloads)
        elif warm_model(version).needs_download():
            stand_in = named_version("fast", language)
        version = stand_in or version
        model = warm_model(version)
        assessments = (model.assess_attributes if attributes else model.assess)(texts, explain)
        if (threshold := self.policy.threshold) is not None:
            assessments = [each._replace(flagged=each.score >= threshold) for each in assessments]
        return [
            Verdict(language, version, assessment, own, bool(stand_in))
            for own, assessment in zip(hits, assessments, strict=True)
        ]
