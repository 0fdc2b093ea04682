"""Words that stand beside a name and are no part of it."""

from collections.abc import Sequence
from typing import NamedTuple


class Cue(NamedTuple):
    gender: str = ""
    #: Log-odds that a lone word after it is a family name.
    family: float = 0.0
    #: The gender of a title before the same surname elsewhere, which may be a relative's.
    hint: str = ""


def cues(words: str, gender: str, family: float) -> dict[str, Cue]:
    return dict.fromkeys(words.split(), Cue(gender, family))


#: These are titles before a name. Elsewhere some are names: Judge, Pastor.
BEFORE = {
    **cues("mr mister herr herrn monsieur señor senor sr senhor signor meneer dhr господин السيد", "m", 3),
    **cues("panie panu panem domnul domnule", "m", 0),
    **cues("mrs ms miss madam madame mme mlle frau señora senora sra srta senhora signora", "f", 3),
    **cues("mevrouw mevr pani panią doamna doamnă dra dottoressa госпожа السيدة", "f", 3),
    **cues("dr doctor prof professor mx rev reverend officer judge dott dottor доктор الدكتور دكتور", "", 3),
    **cues("pastor rabbi capt captain sgt sergeant coach nurse lic", "", 3),
    **cues("sir shri bapak uncle grandpa श्री أستاذ الأستاذ", "m", 0),
    **cues("dame lady doña smt ibu mbak chị aunt auntie aunty grandma श्रीमती أستاذة الأستاذة", "f", 0),
    **cues("khun", "", -3),
}
_AFTER = frozenset(
    """jr sr ii iii iv filho phd md dds esq hanım hanim bhai bhaiya bhaiyya sahab saheb garu sensei senpai
    sunbae teyze amca abla जी साहब भाई""".split()
)
# These are names too, but not in lower case beside a capital: anh Dũng.
_SMALL_BEFORE = frozenset({"anh", "em", "cô", "ông", "bà", "pak", "bu", "mas", "kak", "don", "pan"})
#: These follow a name as titles in some countries, and are names in others.
REGIONAL = {"bey": ("AZ", "TR"), "ji": ("IN", "NP", "PK")}
#: Airlines join these to the given name. Too many names end in MS.
TICKET_TITLE = "(?:MRS?|MISS|MSTR)"
#: What follows a Chinese, Japanese or Korean name with no space between.
HONORIFIC = "(?:先生|女士|小姐|太太|老师|老師|医生|经理|様|氏|씨|님)"
#: Japanese honorifics in Latin letters, which follow a hyphen.
HYPHENATED = frozenset({"san", "sama", "kun"})


def between_titles(words: Sequence[str], mixed_case: bool) -> range:
    """The places of a mention's words, less the titles at either end. At least one remains."""
    start, end = 0, len(words)
    while start < end - 1 and (
        words[start].lower() in BEFORE or (mixed_case and words[start] in _SMALL_BEFORE)
    ):
        start += 1
    while start < end - 1 and words[end - 1].lower() in _AFTER:
        end -= 1
    return range(start, end)


def is_mixed_case(mention: str) -> bool:
    return not (mention.islower() or mention.isupper())
