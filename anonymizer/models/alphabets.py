"""The generator's symbols and conditions, in training and in use."""

from collections.abc import Mapping, Sequence

from anonymizer.models.lexicon import WordStats

# Every script spells with the same few symbols, so the output layer stays small and cannot mix scripts.
# A common letter is one symbol; any other is a page symbol, then a letter symbol.
END, LETTERS, PAGES = 0, 95, 32
SYMBOLS = 1 + LETTERS + PAGES
CAPACITY = LETTERS * (1 + PAGES)
MOST_SYMBOLS = 22
MOST_SCRIPTS = 48

KINDS = (("given", ""), ("given", "f"), ("given", "m"), ("family", ""), ("family", "f"))
_RARITY_EDGES = (1.0, 3.1, 3.9)
#: Rarities run from 0, a name in no word list, to the commonest; this one leaves the choice open.
ANY_RARITY = len(_RARITY_EDGES) + 1
_FIRST_SCRIPT = len(KINDS) + ANY_RARITY + 1
_FIRST_COUNTRY = _FIRST_SCRIPT + MOST_SCRIPTS


def rarity_of(stats: WordStats) -> int:
    frequency = max(stats.english, stats.foreign - 0.5)
    return sum(frequency >= edge for edge in _RARITY_EDGES)


class Alphabets:
    """`letters` holds each script's letters, commonest first."""

    def __init__(self, letters: Mapping[str, str], countries: Sequence[str]) -> None:
        self.letters = letters
        self.scripts = {script: number for number, script in enumerate(letters)}
        self.countries = {country: number for number, country in enumerate(countries)}
        self.condition_rows = _FIRST_COUNTRY + 3 * len(countries)

    def encode(self, name: str, script: str) -> list[int] | None:
        """None if the script lacks one of the letters."""
        symbols, letters = [], self.letters[script]
        for letter in name:
            page, place = divmod(letters.find(letter), LETTERS)
            if page < 0:
                return None
            symbols += [LETTERS + page, 1 + place] if page else [1 + place]
        return symbols

    def decode(self, symbols: Sequence[int], script: str) -> str:
        """Empty if the symbols spell nothing, or never end."""
        name, page, letters = "", 0, self.letters[script]
        for symbol in symbols:
            if symbol == END:
                return "" if page else name
            if symbol > LETTERS:
                page = symbol - LETTERS
            elif (place := page * LETTERS + symbol - 1) < len(letters):
                name, page = name + letters[place], 0
            else:
                break
        return ""

    def conditions(self, country: str, part: str, gender: str, script: str, rarity: int) -> list[int]:
        """Rows of the generator's table of conditions."""
        first = _FIRST_COUNTRY + 3 * self.countries[country]
        return [
            KINDS.index((part, gender)),
            len(KINDS) + rarity,
            _FIRST_SCRIPT + self.scripts[script],
            first,
            first + 1 + (part == "family"),
        ]
