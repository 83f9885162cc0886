"""The document from which Google's clients build their methods."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from moderation.accounts.access import public
from moderation.api.bodies import json_response
from moderation.api.formats import root_url

STRING, BOOLEAN = {"type": "string"}, {"type": "boolean"}
NUMBER, INTEGER = {"type": "number", "format": "float"}, {"type": "integer", "format": "int32"}
STRINGS = {"type": "array", "items": STRING}
SCORES = {"type": "object", "additionalProperties": {"$ref": "AttributeScores"}}
ABOUT_A_COMMENT = {
    "comment": {"$ref": "TextEntry"},
    "context": {"type": "object", "additionalProperties": {"type": "any"}},
    "languages": STRINGS,
    **dict.fromkeys(["clientToken", "sessionId", "communityId"], STRING),
}
SCHEMAS: dict[str, dict[str, Any]] = {
    "TextEntry": {"text": STRING, "type": STRING},
    "AttributeParameters": {"scoreType": STRING, "scoreThreshold": NUMBER},
    "Score": {"value": NUMBER, "type": STRING},
    "SpanScore": {"begin": INTEGER, "end": INTEGER, "score": {"$ref": "Score"}},
    "AttributeScores": {
        "summaryScore": {"$ref": "Score"},
        "spanScores": {"type": "array", "items": {"$ref": "SpanScore"}},
    },
    "AnalyzeCommentRequest": {
        **ABOUT_A_COMMENT,
        "requestedAttributes": {"type": "object", "additionalProperties": {"$ref": "AttributeParameters"}},
        **dict.fromkeys(["spanAnnotations", "doNotStore", "dropUnsupportedAttributes"], BOOLEAN),
    },
    "AnalyzeCommentResponse": {
        "attributeScores": SCORES,
        **dict.fromkeys(["languages", "detectedLanguages"], STRINGS),
        **dict.fromkeys(["clientToken", "degraded"], STRING),
    },
    "SuggestCommentScoreRequest": {**ABOUT_A_COMMENT, "attributeScores": SCORES},
    "SuggestCommentScoreResponse": {"clientToken": STRING},
}


def method(name: str, message: str) -> dict[str, Any]:
    return {
        "id": f"commentanalyzer.comments.{name}",
        "path": f"v1alpha1/comments:{name}",
        "httpMethod": "POST",
        "parameters": {},
        "parameterOrder": [],
        "request": {"$ref": f"{message}Request"},
        "response": {"$ref": f"{message}Response"},
    }


@public
@require_safe
def discovery(request: HttpRequest) -> HttpResponse:
    root = root_url(request)
    methods = {
        "analyze": method("analyze", "AnalyzeComment"),
        "suggestscore": method("suggestscore", "SuggestCommentScore"),
    }
    return json_response(
        {
            "kind": "discovery#restDescription",
            "discoveryVersion": "v1",
            "id": "commentanalyzer:v1alpha1",
            "name": "commentanalyzer",
            "version": "v1alpha1",
            "title": "Flagdesk, in the format of the Perspective API",
            "protocol": "rest",
            "rootUrl": root,
            "baseUrl": root,
            "servicePath": "",
            "basePath": "",
            "parameters": dict.fromkeys(["key", "alt", "quotaUser"], STRING | {"location": "query"}),
            "resources": {"comments": {"methods": methods}},
            "schemas": {
                name: {"id": name, "type": "object", "properties": fields} for name, fields in SCHEMAS.items()
            },
        }
    )
