"""Perspective's error shapes."""

from typing import Any

from moderation.accounts.refusals import Refusal

ERROR_TYPE = "type.googleapis.com/google.commentanalyzer.v1alpha1.Error"
STATUS_NAMES = {401: "UNAUTHENTICATED", 403: "PERMISSION_DENIED", 429: "RESOURCE_EXHAUSTED"}


class InvalidArgument(Refusal):
    def __init__(self, message: str, error_type: str = "INVALID_REQUEST", **details: Any) -> None:
        super().__init__(message)
        self.details = {"errorType": error_type, **details}


def language_not_supported(attribute: str, language: str, detected: str) -> InvalidArgument:
    return InvalidArgument(
        f"Attribute {attribute} does not support request languages: {language}",
        "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE",
        languageNotSupportedByAttributeError={"detectedLanguages": [detected], "attribute": attribute},
    )


def error_body(refusal: Refusal) -> dict[str, Any]:
    status = STATUS_NAMES.get(refusal.status, "INVALID_ARGUMENT")
    body = {"code": refusal.status, "message": str(refusal), "status": status}
    if refusal.status not in STATUS_NAMES:
        details = (
            refusal.details if isinstance(refusal, InvalidArgument) else {"errorType": "INVALID_REQUEST"}
        )
        body["details"] = [{"@type": ERROR_TYPE, **details}]
    return body
