from typing import Any

from django.http import HttpRequest, HttpResponse

from moderation.accounts.models import ApiKey, Scope
from moderation.api.actions import suggest_label
from moderation.api.admission import admit, bearer_token
from moderation.api.bodies import json_response, read_json
from moderation.api.direct import current_scorer, score_now
from moderation.api.formats import PERSPECTIVE, as_post, endpoint, queue_flagged, source_of
from moderation.api.perspective.attributes import OFFENCES, head_of, label_from, scores_of
from moderation.api.perspective.errors import InvalidArgument, error_body, language_not_supported
from moderation.api.perspective.messages import AnalyzeCommentRequest, SuggestCommentScoreRequest
from moderation.api.perspective.sentences import Sentence, sentences, utf16_length
from moderation.api.refusals import Overloaded

# Coral gives up after 0.8 seconds, and a long comment needs half of that.
PATIENCE_SECONDS = 0.25


def key_of(request: HttpRequest, scope: Scope) -> ApiKey:
    token = request.GET.get("key") or request.META.get("HTTP_X_GOOG_API_KEY") or bearer_token(request)
    return admit(token, scope)


@endpoint(error_body)
def analyze(request: HttpRequest) -> HttpResponse:
    key = key_of(request, Scope.SCORE)
    asked = AnalyzeCommentRequest.read(read_json(request))
    if not asked.requested_attributes:
        raise InvalidArgument("Missing requested_attributes.", "NO_REQUESTED_ATTRIBUTES")
    heads = {attribute: head_of(attribute) for attribute in asked.requested_attributes}

    text, given, scorer = asked.comment.text, asked.language_codes, current_scorer()
    (detected,) = scorer.languages_of([text], [None])
    language = given[0] if given and detected not in given else detected
    spans = sentences(text) if asked.span_annotations else [Sentence(text, 0, utf16_length(text))]
    texts = list(dict.fromkeys([text, *(span.text for span in spans)]))
    further_heads = set(heads.values()) != {"toxicity"}
    scored = score_now(scorer, texts, [language] * len(texts), PATIENCE_SECONDS, attributes=further_heads)
    scores = {part: scores_of(each.assessment) for part, each in zip(texts, scored.verdicts, strict=True)}

    answers = {}
    for attribute, head in heads.items():
        if head in scores[text]:
            least = asked.requested_attributes[attribute].score_threshold
            by_span = [(span, scores[span.text][head]) for span in spans]
            if answer := attribute_scores(scores[text][head], by_span, least):
                answers[attribute] = answer
        elif not asked.drop_unsupported_attributes:
            if scored.degraded == "overload" and scores[text] and head in OFFENCES:
                raise Overloaded
            raise language_not_supported(attribute, language, detected)

    if not asked.do_not_store and scores[text]:
        post = as_post(text, language if given else None, asked.extra_fields)
        queue_flagged(key, PERSPECTIVE, [post], scored.verdicts[:1])
    languages = {"languages": asked.languages or [language], "detectedLanguages": [detected]}
    return scored.respond({"attributeScores": answers, **languages, **asked.echo})


def attribute_scores(summary: float, spans: list[tuple[Sentence, float]], least: float) -> dict[str, Any]:
    answer: dict[str, Any] = {}
    if summary >= least:
        answer["summaryScore"] = probability(summary)
    if kept := [(span, value) for span, value in spans if value >= least]:
        answer["spanScores"] = [
            {"begin": span.begin, "end": span.end, "score": probability(value)} for span, value in kept
        ]
    return answer


def probability(value: float) -> dict[str, Any]:
    return {"value": value, "type": "PROBABILITY"}


@endpoint(error_body)
def suggest_score(request: HttpRequest) -> HttpResponse:
    key = key_of(request, Scope.SUBMIT)
    asked = SuggestCommentScoreRequest.read(read_json(request))
    given = asked.attribute_scores
    if not given or not all(each.summary_score or each.span_scores for each in given.values()):
        raise InvalidArgument("Each suggestion needs attribute_scores, and a score for each attribute.")
    by_head = {head_of(attribute): each.summary_score for attribute, each in given.items()}
    if label := label_from({head: score.value for head, score in by_head.items() if score}):
        codes = asked.language_codes
        post = as_post(asked.comment.text, codes[0] if len(codes) == 1 else None, asked.extra_fields)
        suggest_label(None, key, source_of(key, PERSPECTIVE), post, label)
    return json_response(asked.echo)
