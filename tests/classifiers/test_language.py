import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from classifiers.language import detect_languages

CLEAR = {
    "en": [
        "@bob lol dat aint right bruh #smh https://t.co/x",
        "die you idiot",
        "I am gay",
        "My name is Ayşe",
    ],
    "de": [
        "du Arschloch",
        "Ich bin Muslima",
        "die Tasse ist dick",
        "Bitte weniger Salz",
        "HALT DIE FRESSE",
        "du Idiot",
        "Hurensohn",
        "fick dich",
        "Guten Morgen",
        "verpiss dich",
        "du Fotze",
        "Wichser",
        "Schlampe!",
        "blöde Kuh",
        "Ausländer raus",
        "hallo",
        "so ein Quatsch",
        "du Opfer",
        "na toll",
    ],
    "fr": [
        "Tu es vraiment un gros connard",
        "Bonjour tout le monde",
        "va te faire foutre",
        "ta gueule connard",
    ],
    "es": ["Eres un idiota y nadie te quiere", "hijo de puta", "Buenos días a todos", "eres muy tonto"],
    "it": ["Sei proprio uno stronzo, vattene via", "sei un cretino"],
    "pt": ["Você é um idiota, ninguém gosta de você"],
    "nl": ["Jij bent echt een domme klootzak", "Dat is niet wat ik bedoel, maar goed"],
    "pl": ["Jesteś głupi i nikt cię nie lubi"],
    "sv": ["Jag tycker inte om dig alls", "din jävla idiot"],
    "tr": ["Sen tam bir aptalsın", "Bugün hava çok güzel"],
    "ru": ["Ты полный идиот", "привет"],
    "hi": ["तुम बहुत बेवकूफ हो और कुछ नहीं समझते"],
    "zh": ["你真是个白痴"],
    "ar": ["أنت غبي جدا"],
    "ja": ["お前は本当にバカだ"],
}


@pytest.mark.parametrize(("language", "text"), [(code, text) for code in CLEAR for text in CLEAR[code]])
def test_clear_text_gets_its_language(language, text):
    assert detect_languages([text]) == [language]


@pytest.mark.parametrize("default", ["en", "de"])
@pytest.mark.parametrize(
    "text", ["thx m8", "😂", "", "12345", "@bob https://example.org", "ok", "lol", "haha"]
)
def test_text_that_says_too_little_gets_the_default(text, default):
    assert detect_languages([text], default) == [default]


@pytest.mark.parametrize("text", ["уоu аrе аn іdіоt", "f u c k  y o u", "ｆｕｃｋ ｙｏｕ", "sh1t h3ad"])
def test_a_disguise_is_not_another_language(text):
    assert detect_languages([text]) == ["en"]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(st.text(st.characters()))
def test_any_text_gets_a_code(text):
    (language,) = detect_languages([text + "\ud83d\x00"])
    assert language.isalpha()
