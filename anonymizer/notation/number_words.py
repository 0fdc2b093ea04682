"""Numbers as people say them."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from anonymizer.notation.plain import LETTER, any_of, compiled, plain

# From 0 to 19, then the tens; a slash separates forms of one number, and `-` stands for a missing one.
_WORDS = {
    "en": """zero/oh/o/nought/naught one two three four five six seven eight nine/niner ten eleven twelve
        thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty thirty forty/fourty fifty sixty
        seventy eighty ninety""",
    "es": """cero uno dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince
        dieciséis diecisiete dieciocho diecinueve veinte treinta cuarenta cincuenta sesenta setenta ochenta
        noventa""",
    "fr": """zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize -
        - - vingt/vingts trente quarante cinquante soixante septante huitante nonante""",
    "de": """null eins zwei/zwo drei vier fünf/fuenf sechs sieben acht neun zehn elf zwölf dreizehn vierzehn
        fünfzehn sechzehn siebzehn achtzehn neunzehn zwanzig dreißig vierzig fünfzig sechzig siebzig achtzig
        neunzig""",
    "pt": """zero um dois três quatro cinco seis/meia sete oito nove dez onze doze treze catorze/quatorze
        quinze dezesseis dezessete dezoito dezenove vinte trinta quarenta cinquenta sessenta setenta oitenta
        noventa""",
    "it": """zero uno due tre quattro cinque sei sette otto nove dieci undici dodici tredici quattordici
        quindici sedici diciassette diciotto diciannove venti trenta quaranta cinquanta sessanta settanta
        ottanta novanta""",
    "nl": """nul een twee drie vier vijf zes zeven acht negen tien elf twaalf dertien veertien vijftien
        zestien zeventien achttien negentien twintig dertig veertig vijftig zestig zeventig tachtig
        negentig""",
    "ru": """ноль/нуль один два три четыре пять шесть семь восемь девять десять одиннадцать двенадцать
        тринадцать четырнадцать пятнадцать шестнадцать семнадцать восемнадцать девятнадцать двадцать
        тридцать сорок пятьдесят шестьдесят семьдесят восемьдесят девяносто""",
    "tr": """sıfır bir iki üç dört beş altı yedi sekiz dokuz on - - - - - - - - - yirmi otuz kırk elli
        altmış yetmiş seksen doksan""",
    "pl": "zero jeden dwa trzy cztery pięć sześć siedem osiem dziewięć",
    "ar": "صفر واحد اثنان/اثنين/اتنين ثلاثة/تلاتة أربعة خمسة ستة سبعة ثمانية/تمانية تسعة",
    "hi": "शून्य/जीरो एक दो तीन चार पांच/पाँच छह/छः/छे सात आठ नौ",
    "hi-Latn": "shunya/zero ek do teen char/chaar paanch/panch chhe/che/chah saat aath nau",
    "id": "nol/kosong satu dua tiga empat lima enam tujuh delapan sembilan",
    "sw": "sifuri moja mbili tatu nne tano sita saba nane tisa",
    "zh": "零/〇 一/幺 二 三 四 五 六 七 八 九",
    "ja": """ゼロ/れい/まる いち/イチ に/ニ さん/サン よん/ヨン ご/ゴ
        ろく/ロク なな/ナナ はち/ハチ きゅう/キュウ""",
}
_NUMBERS = (*range(20), *range(20, 100, 10))
#: From one to nineteen, then the tens.
CARDINALS = " ".join(forms.split("/")[0] for forms in _WORDS["en"].split()[1:])
_HUNDREDS = {
    "es": """ciento doscientos trescientos cuatrocientos quinientos seiscientos setecientos ochocientos
        novecientos""",
    "ru": "сто двести триста четыреста пятьсот шестьсот семьсот восемьсот девятьсот",
}
_TIMES_HUNDRED = {"en": "hundred", "fr": "cent", "tr": "yuz"}
_REPEATS = {"double": 2, "triple": 3, "treble": 3, "doble": 2}
_LINKS = {"en": "dash", "es": "y", "fr": "et", "pt": "e"}
_UNSPACED_WORDS = " ".join((_WORDS["zh"], _WORDS["ja"])).replace("/", " ")
_TOKEN = rf"\d+|{any_of(_UNSPACED_WORDS)}|{LETTER}+"
_PAUSE = r"[ ,.、-]{0,3}"


class SpokenNumber(NamedTuple):
    start: int
    end: int
    digits: str
    language: str


@cache
def _values(language: str) -> dict[str, int]:
    numbers = zip(_NUMBERS, plain(_WORDS[language]).split(), strict=False)
    values = {form: value for value, forms in numbers for form in forms.split("/") if form != "-"}
    values |= {word: 100 * count for count, word in enumerate(plain(_HUNDREDS.get(language, "")).split(), 1)}
    for value in range(21, 100) if language in ("de", "nl", "it", "es") else ():
        values[plain(number_in_words(value, language)).replace(" y ", "i")] = value
    return values


@cache
def _names(language: str) -> dict[int, str]:
    forms = zip(_NUMBERS, _WORDS[language].split(), strict=False)
    return {value: each.split("/")[0] for value, each in forms if each != "-"}


def number_in_words(value: int, language: str) -> str:
    """A number below 100, in Chinese or in a language whose tens are listed."""
    names = _names(language)
    if language == "fr" and value >= 70:
        ten, rest = ("soixante", value - 60) if value < 80 else ("quatre-vingt", value - 80)
        return ten + (" et " if value == 71 else "-") + number_in_words(rest, language) if rest else f"{ten}s"
    if value in names:
        return names[value]
    tens, units = divmod(value, 10)
    if language == "zh":
        return names[tens] * (tens > 1) + "十" + names[units] * (units > 0)
    ten, unit = names[10 * tens], names[units]
    accented = {2: "dós", 3: "trés", 6: "séis"}.get(units, unit)
    compounds = {
        "de": f"{unit.replace('eins', 'ein')}und{ten}",
        "nl": f"{unit}{'ën' if unit[-1] == 'e' else 'en'}{ten}",
        "it": ten[:-1] + unit if unit[0] in "uo" else ten + unit.replace("tre", "tré"),
        "es": f"veinti{accented}" if tens == 2 else f"{ten} y {unit}",
        "fr": f"{ten} et {unit}" if units == 1 else f"{ten}-{unit}",
        "pt": f"{ten} e {unit}",
    }
    return compounds.get(language, f"{ten} {unit}")


@cache
def number_words() -> frozenset[str]:
    return frozenset(_REPEATS).union(_TIMES_HUNDRED.values(), *map(_values, _WORDS))


def ordinal_ending(number: int) -> str:
    """In English: 1st, 11th, 22nd."""
    return "th" if number // 10 % 10 == 1 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


def digit_names(language: str) -> list[str]:
    return [_names(language)[digit] for digit in range(10)]


def find_spoken_numbers(low: str) -> Iterator[SpokenNumber]:
    """Runs of three or more number words of one language; a few figures may stand among them."""
    known, links = number_words(), _LINKS.values()
    present = [word for word in compiled(_TOKEN).findall(low) if word in known or word in links]
    if len(present) < 3:
        return
    tokens = list(compiled(_TOKEN).finditer(low))
    for language in _WORDS:
        if not (values := _values(language)).keys().isdisjoint(present):
            helpers = {*_REPEATS, _LINKS.get(language), _TIMES_HUNDRED.get(language)}
            runs: list[list] = [[]]
            for token in tokens:
                word, run = token[0], runs[-1]
                belongs = word in values or word in helpers or (word.isdecimal() and len(word) < 5)
                if run and not (belongs and compiled(_PAUSE).fullmatch(low, run[-1].end(), token.start())):
                    runs.append([])
                if belongs and (runs[-1] or word != _LINKS.get(language)):
                    runs[-1].append(token)
            for run in runs:
                while run and run[-1][0] in (*_REPEATS, _LINKS.get(language)):
                    run.pop()
                words = [token[0] for token in run]
                if 2 * (said := sum(not word.isdecimal() for word in words)) >= len(words) and said > 2:
                    yield SpokenNumber(run[0].start(), run[-1].end(), _digits(words, language), language)


def read_number(low: str) -> SpokenNumber | None:
    """The spoken number that makes up most of a value."""
    longest = max(find_spoken_numbers(low), key=lambda number: number.end - number.start, default=None)
    return longest if longest and 2 * (longest.end - longest.start) > len(low) else None


def _digits(words: list[str], language: str) -> str:
    values = _values(language)
    groups: list[str] = []
    room, repeat = 0, 1  # A number below `room` adds to the last group: "twenty" has room for "three".
    if language == "fr":
        words = compiled("quatre vingts?").sub("huitante", " ".join(words)).split()
    for word in words:
        value = values.get(word)
        if word in _REPEATS:
            repeat = _REPEATS[word]
        elif word == _TIMES_HUNDRED.get(language):
            groups.append((groups.pop() if groups and len(groups[-1]) == 1 else "1") + "00")
            room = 100
        elif word.isdecimal():
            groups.append(word * repeat)
            room, repeat = 0, 1
        elif value is not None:
            if 0 < value < room and repeat == 1:
                groups[-1] = str(int(groups[-1]) + value)
            else:
                groups.append(str(value) * repeat)
            room, repeat = _room_after(value, language), 1
    return "".join(groups)


def _room_after(value: int, language: str) -> int:
    if value >= 100:
        return 100
    if value % 10 or value == 0 or language in ("de", "nl") or (value == 10 and language not in ("fr", "tr")):
        return 0
    return 20 if language == "fr" and value in (60, 80) else 10
