"""New characters in an old layout."""

import unicodedata
from random import Random
from string import ascii_lowercase, digits

from anonymizer.notation.number_words import digit_names, read_number
from anonymizer.notation.plain import compiled, plain


def characters_of(value: str) -> str:
    """The letters and digits of a value in plain form; a dictated number gives its digits."""
    low = plain(value)
    spoken = read_number(low)
    return spoken.digits if spoken else "".join(filter(str.isalnum, low))


def redraw(characters: str, random: Random) -> str:
    """Swap each plain letter or digit for another of its class. No zero comes to lead a number."""
    letters = (
        "abcdef" if compiled(r"(?:0x)?(?=[a-f]*\d)[\da-f]{12,}").fullmatch(characters) else ascii_lowercase
    )
    drawn = []
    for index, character in enumerate(characters):
        if character in digits:
            choices = digits if index else digits[1:]
        elif character.isalnum():
            choices = letters if character.isascii() else _neighbours(character)
        else:
            drawn.append(character)
            continue
        drawn.append(random.choice(choices.replace(character, "") or letters))
    return "".join(drawn)


def _neighbours(character: str) -> str:
    """Characters of the same script and kind, which Unicode keeps close together."""
    start, category = ord(character) & ~31, unicodedata.category(character)
    return "".join(
        each for each in map(chr, range(start, start + 32)) if unicodedata.category(each) == category
    )


def pour(characters: str, value: str) -> str:
    """Write `characters` as `value` is written: its separators, case and digits, or its number words."""
    if spoken := read_number(plain(value)):
        names = digit_names(spoken.language)
        said = (" " if " " in value else "-" if "-" in value else "").join(
            names[int(each)] if each in digits else each for each in characters
        )
        return value[: spoken.start] + (said.upper() if value.isupper() else said) + value[spoken.end :]
    supply = iter(characters)
    written = [_like(next(supply, ""), old) if plain(old).isalnum() else old for old in value]
    return "".join(written) + "".join(supply)


def _like(new: str, old: str) -> str:
    if old.isdecimal() and new.isdecimal():
        return chr(ord(old) - int(old) + int(new))
    return new.upper() if old.isupper() else new


def cased_like(new: str, old: str) -> str:
    return new.upper() if old.isupper() else new.capitalize() if old[0].isupper() else new


def reshape(value: str, random: Random) -> str:
    return pour(redraw(characters_of(value), random), value)
