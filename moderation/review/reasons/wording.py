"""The sentences of a statement. They follow the post's language, not that of whoever asks."""

from typing import NamedTuple

from moderation.review.models import Decision

Origin = Decision.Origin


class Wording(NamedTuple):
    date_format: str
    restriction: str
    rule: str
    no_category: str
    origins: dict[str, str]
    detected: dict[bool, str]
    automated: str
    by_person: str
    on_appeal: str
    how_to_appeal: str
    further_redress: str


ENGLISH = Wording(
    date_format="%Y-%m-%d",
    restriction="Your post of {posted} was removed on {removed}.",
    rule="It breaks this platform's rule “{name}”",
    no_category="Offensive language",
    origins={
        Origin.REPORT: "It was checked after a user reported it.",
        Origin.MODEL: "It came up in the platform's own checks.",
        Origin.SPOT_CHECK: "It came up in a random sample that the platform checks.",
        Origin.OTHER: "It came up in the platform's own checks.",
    },
    detected={
        True: "An automated system flagged its text as likely to be offensive.",
        False: "No automated system flagged it.",
    },
    automated="The decision was made automatically, without a person reading the post.",
    by_person="A moderator made the decision.",
    on_appeal="After your appeal, a moderator read the post and upheld the removal.",
    how_to_appeal="If you think this is wrong, you can appeal through the platform. A person will decide.",
    further_redress="You may also be able to turn to an out-of-court dispute settlement body, or to a court.",
)

GERMAN = Wording(
    date_format="%d.%m.%Y",
    restriction="Ihr Beitrag vom {posted} wurde am {removed} entfernt.",
    rule="Er verstößt auf dieser Plattform gegen die Regel „{name}“",
    no_category="Anstößige Sprache",
    origins={
        Origin.REPORT: "Der Beitrag wurde geprüft, weil er gemeldet worden war.",
        Origin.MODEL: "Der Beitrag fiel bei einer eigenen Prüfung der Plattform auf.",
        Origin.SPOT_CHECK: "Der Beitrag fiel bei einer zufälligen Stichprobe der Plattform auf.",
        Origin.OTHER: "Der Beitrag fiel bei einer eigenen Prüfung der Plattform auf.",
    },
    detected={
        True: "Ein automatisches System hat den Text als wahrscheinlich anstößig markiert.",
        False: "Kein automatisches System hat ihn markiert.",
    },
    automated="Die Entscheidung fiel automatisch, ohne dass ein Mensch den Beitrag gelesen hat.",
    by_person="Entschieden hat ein Mitglied des Moderationsteams.",
    on_appeal=(
        "Nach Ihrem Einspruch hat ein Mitglied des Moderationsteams den Beitrag gelesen "
        "und die Entfernung bestätigt."
    ),
    how_to_appeal=(
        "Wenn Sie das für falsch halten, können Sie über die Plattform Einspruch einlegen. "
        "Darüber entscheidet ein Mensch."
    ),
    further_redress=(
        "Unter Umständen können Sie sich auch an eine außergerichtliche Streitbeilegungsstelle "
        "oder an ein Gericht wenden."
    ),
)

WORDINGS = {"en": ENGLISH, "de": GERMAN}
