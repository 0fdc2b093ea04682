"""Words that stand beside a name and are no part of it."""

from typing import NamedTuple


class Cue(NamedTuple):
    gender: str = ""
    #: Log-odds that a lone word after it is a family name.
    family: float = 0.0


def cues(words: str, gender: str, family: float) -> dict[str, Cue]:
    return dict.fromkeys(words.split(), Cue(gender, family))


#: These are titles before a name. Elsewhere some are names: Judge, Pastor.
BEFORE = {
    **cues("mr mister herr herrn monsieur señor senor sr senhor signor meneer dhr господин السيد", "m", 3),
    **cues("mrs ms miss madam madame mme mlle frau señora senora sra srta senhora signora", "f", 3),
    **cues("mevrouw pani dra dottoressa госпожа السيدة", "f", 3),
    **cues("dr doctor prof professor mx rev reverend officer judge dott dottor доктор الدكتور دكتور", "", 3),
    **cues("pastor rabbi capt captain sgt sergeant coach nurse lic", "", 3),
    **cues("sir shri bapak uncle grandpa श्री أستاذ الأستاذ", "m", 0),
    **cues("dame lady doña smt ibu mbak chị aunt auntie aunty grandma श्रीमती أستاذة الأستاذة", "f", 0),
    **cues("khun", "", -3),
}
_AFTER = frozenset(
    """jr sr ii iii iv filho phd md dds esq hanım hanim bhai bhaiya bhaiyya sahab saheb garu sensei senpai
    sunbae जी साहब भाई""".split()
)
# These are names too, but not in lower case beside a capital: anh Dũng.
_SMALL_BEFORE = frozenset({"anh", "em", "cô", "ông", "bà", "pak", "bu", "mas", "kak", "don", "pan"})
#: Japanese honorifics in Latin letters, which follow a hyphen.
HYPHENATED = frozenset({"san", "sama", "kun"})


def is_title(word: str, first: bool, last: bool, mixed_case: bool) -> bool:
    """`first` and `last` give its place among the words of a mention."""
    if first == last:
        return False
    if first:
        return word.lower() in BEFORE or (mixed_case and word in _SMALL_BEFORE)
    return word.lower() in _AFTER


def is_mixed_case(mention: str) -> bool:
    return not (mention.islower() or mention.isupper())
