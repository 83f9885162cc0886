"""Each text marks the expected hits with «guillemets»."""

import re

import pytest

from lexicon.matcher import Matcher
from lexicon.terms import Term

ENGLISH = [
    ("idiot", "«IDIOT», «Idiots» and an «iDiOt»'s hat"),
    ("idiot", "«ídíót» «ïdïöt» «i\u0301dio\u0308t» «i̶d̶i̶o̶t̶» «İDİOT»"),
    ("idiot", "«ｉｄｉｏｔ» «ⓘⓓⓘⓞⓣ» «ɪᴅɪᴏᴛ» «𝓲𝓭𝓲𝓸𝓽» «🅸🅳🅸🅾🆃» «🄸🄳🄸🄾🅃»"),
    ("idiot", "«іdіоt» «ιdιοt» «idiøt» «ıdıot»"),
    ("idiot", "«i\u200bd\u00adi\u2060o\ufefft» \u200b«idiot» 👨‍👩‍👧«idiot»👍🏽"),
    ("idiot", "«!d!ot» «id10t»! («1diots») «1D10T». «idi0000t»"),
    ("idiot", "«i d i o t», «i.d.i.o.t». «I-D-I-O-T» and «i_d_i_o_t» or «i d 1 0 t»!"),
    ("idiot", "you are a «i d i o t»"),
    ("idiot", "you are a «i d 1 0 t»"),
    ("idiot", "«🇮🇩🇮🇴🇹» 🇮🇩🇮🇹 🇩🇪«idiot»🇩🇪"),
    ("cunt", "«c u n t» «c*nt» «¢unt» #Scunthorpe"),
    ("bitch", "«🅱️itch» a bit chilly"),
    ("loser", "«Ioser» «Iosers» «£oser» «LOSER» IOSER closer"),
    ("bitch", "«BlTCH» «b¡tch» «bit ch» («bit ches») «b:i:t:c:h» «bitch»©"),
    ("fuck", "«fu©k» «fu ck»! «f uck» «fuc k» «fuck» in fu\nck fu, ck"),
    ("asshole", "«ass hole» «a§§hole» «asshoIe» class hole, an ass. Hole"),
    ("dolt", "#JustDoIt DoIt"),
    ("penis", "the pen is"),
    ("shit", "he s hit"),
    ("ass", "rooms 4 5 5 and a 4 5 5"),
    ("idiot", "«i\nd\ni\no\nt»"),
    ("idiot", "«id.iot» «idi-ot» «id*ot» «i***t» «Idio*»"),
    ("idiot", "*«idiot»* _«idiot»_ **«idiot»** @«idiot» «idiot»123 fool/«idiot» you,«idiot»…"),
    ("idiot", "#«idiot» #«youidiot» #Big«IDIOT»Alert #what_an_«idiot» #«Idiot»2020"),
    ("idiot", "an idiom, idiosyncratic, https://example.org/idiot, hid iota"),
    ("ass", "«a$$» «@ss» «a55» «@$$» «4ss» «a**» «asses» «asssss» «dumbass» #«kissmyass»"),
    ("ass", "assess the assassin's bass, as is, passes, 45s, $55, 4.55, as*, *as*, #grassroots #bassfishing"),
    ("ass", "c l a s s"),
    ("ass", "p.a.s.s and it's a s or a b c"),
    ("shit", "«$hit» «sh!t» «5h1t» «sh#t» «s**t» «shitty» «shitting» «bullshit» «SHIIIIT»!!!"),
    ("shit", "Shiite shiitake, a mishit, this hit, *hit, #hit, she's hit, shirt, shift"),
    ("fuck", "«f***» «f***ing» «f*ck» «f_ck» «f-ck» «f@ck» «fvck» «fück» «f*u*c*k» «fucked» ****"),
    ("fuck", "«f u c k» y o u"),
    ("bitch", "«b!tch» «b1tches» «bi+ch» «b*tch»?"),
    ("kill", "«k1ll» «ki11» «k!ll» skill kilo"),
    ("hell", "«hell» hello he'll shell"),
    ("butt", "«butts» but butter button"),
    ("spic", "spicy spices spice"),
    ("cock", "cocktail peacock Hancock cocky cockpit"),
    ("rapist", "therapist #therapist"),
    ("penis", "my pen is here, pen-is"),
    ("god", "good «gooood»"),
    ("loser", "«loooser» looser closer"),
    ("whore", "«whores» «whoring» who're"),
    ("pussy", "«pussies» «pu$$y»"),
    ("piece of shit", "«pieces of sh*t» «piece-of-shit» #«PieceOfShit» #«pieceofshit» piece of. Shit"),
    ("piece of shit", "piece of old shit"),
    ("go to hell", "«g o  t o  h e l l»"),
    ("i'll kill you", "«I’ll kill you»"),
    ("a$$", "«a$$» a day"),
    ("2g1c", "«2G1C»"),
    ("1488", "«1488» 14880"),
    ("s&m", "«S&M» s m"),
    ("🖕", "well«🖕»🏽"),
]
GERMAN = [
    ("arsch", "«Ärsche» «Arschloch» «Riesenarsch» «Ar***» «4rsch» «Arrrsch» «A.r.s.c.h»"),
    ("arsch", "Warschau Marschall Vormarsch Protestmarsch harsch Barsche Nachbarschaft #Friedensmarsch"),
    ("arsch", "ein B a r s c h, das war schön"),
    ("idiot", "«Vollidiot» «Idiotin» «Idiotenverein» «Idiot»*innen Polit-«Idioten» «Voll1diot»"),
    ("blöd", "«blöde» «bloeder» «blod» «blöööd» «bl0d» «bl*d» «blo\u0308d» «b l ö d»"),
    ("bloed", "«blöd»"),
    ("scheiße", "«Scheiß» «Scheißwetter» «SCHEIẞE» «Sch31ße» «Sch**ße» «Sch***sse» «s c h e i ß e» Scheibe"),
    ("dumm", "«dümmer» «dümmste» «dummen» Dummy"),
    ("sau", "«Drecksau» «Säue» sauber sauer Sauerkraut Passau Sauna sausen"),
    ("mist", "«Mistkerl» Optimist Mister Mistel Pessimisten"),
    ("affe", "«Affen» Waffe Kaffee schaffen Giraffe Atomwaffen Waffenhandel"),
    ("hure", "«Hurensohn» Broschüre Hurra"),
    ("pack", "«Dreckspack» Packung einpacken Gepäck Verpackungsmüll"),
    ("schwul", "es ist schwül, ein schwüler Tag"),
    ("schwein", "«Schweinehund» Meerschweinchen Schweinfurt Schweinsteiger Tischwein"),
    ("nazi", "«Neonazi» «Nazikeule» Aschkenasi"),
    ("arschloch", "«ArschIoch» «Arsch loch» «Arschl och» Marsch Loch"),
    ("wichser", "«WlCHSER» «Wi©hser» «Wichs er»"),
    ("neger", "Schwarzenegger"),
    ("ficken", "«fickt» «gefickt»"),
    ("halt die fresse", "«HALT DIE FR3SSE»!"),
]


def marked(matcher, text):
    for hit in reversed(matcher.find(text)):
        text = f"{text[: hit.start]}«{text[hit.start : hit.end]}»{text[hit.end :]}"
    return text


@pytest.mark.parametrize(
    ("language", "term", "expected"),
    [("en", *case) for case in ENGLISH] + [("de", *case) for case in GERMAN],
)
def test_marks(language, term, expected):
    assert marked(Matcher([Term(term)], language), re.sub("[«»]", "", expected)) == expected
