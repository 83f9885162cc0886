"""The words and patterns on which the error types' rules rest, in English and German."""

import re
from typing import NamedTuple


class Cues(NamedTuple):
    # Swear words, and everyday words that models take for offence. They match in all their forms.
    strong_words: list[str]
    addressing: re.Pattern[str]
    rhetorical: re.Pattern[str]
    humour: re.Pattern[str]
    stop_words: frozenset[str]


def _words(text: str) -> list[str]:
    return text.split()


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_LAUGHTER = (
    r"\b(?:lo+l+z?|lmf?a+o+|rofl|xd+|a?(?:ha){2,}h?|(?:he){2,}|(?:hi){2,})\b",
    r"[😂🤣😹😆😅😁😄😜😝😛🤪😏😉🙃💀]|(?<!\S)[:;]-?[)DP]+(?!\S)|(?<!\S)/s\b|\^\^",
)

CUES = {
    "en": Cues(
        _words(
            """arse ass asshole bastard bitch bloody bollocks boob bullshit butt crack crap crazy cunt damn
            dick disgusting dumb fool fuck hate hell hoe idiot kill liar loser moron murder nasty pathetic
            piss porn prick pussy sex shit shitty sick slut stupid suck trash ugly whore wtf"""
        ),
        _any_of(r"\b(?:you|your|yours|yourself|u|ur|y['’]?all)\b"),
        _any_of(
            r"\?",
            r"(?:^|[.!]\s)\W*(?:who|what|why|how|where) (?:the \w+ )?(?:is|are|was|do|does|did|can|would)\b",
            r"\b(?:since when|how come|how dare|guess what|i wonder|what if|who cares|as if|imagine)\b",
        ),
        _any_of(*_LAUGHTER, r"\b(?:jk|(?:just )?kidding|joking|yeah right|sarcasm|sarcastic|irony|satire)\b"),
        frozenset(
            _words(
                """about after again all also and any are aren because been before being but can cant could
                did didn does doesn doing don dont down even ever every for from get gets going gonna got
                had has have her here him his how into isn its just know like make many more much need never
                not now off one only other our out over own really said say see she should some still such
                than that thats the their them then there these they think this those too very want was way
                well were what when where which while who why will with would yes you your amp"""
            )
        ),
    ),
    "de": Cues(
        _words(
            """abschaum arsch arschloch bekloppt bescheuert beschissen blöd depp doof dreck dumm ekelhaft
            fick ficken fotze fresse fuck hass hässlich hure idiot kacke kotzen krank lügner mist mord
            mörder nazi pack pisse porno sau scheiß scheiße schlampe schwachsinn schwein sex töten trottel
            verarschen verdammt wichser widerlich"""
        ),
        _any_of(r"\b(?:du|dich|dir|dein\w{0,2}|euch|euer|eure\w?)\b"),
        _any_of(
            r"\?",
            r"(?:^|[.!]\s)\W*(?:warum|wieso|weshalb|wozu)\b",
            r"\b(?:seit wann|als ob|oder etwa|ich frage mich|man fragt sich|wen wundert|wie kann man)\b",
        ),
        _any_of(*_LAUGHTER, r"\b(?:ironie|sarkasmus|satire|scherz|na klar|ja klar|na toll|schon klar)\b"),
        frozenset(
            _words(
                """aber alle alles als also auch auf aus bei bin bis bist dann das dass dem den denn der des
                dich die diese diesem diesen dieser dieses dir doch durch ein eine einem einen einer euch
                für ganz gegen geht gibt habe haben hat hier ich ihr ihre ihren immer ist jetzt kann kein
                keine können lbr mal man mehr mein mich mir mit muss nach nicht nichts noch nun nur oder
                schon sehr sein seine sich sie sind soll über und uns unsere viel vom von vor war warum was
                weil wenn wer werden wie wieder will wir wird zum zur amp"""
            )
        ),
    ),
}
