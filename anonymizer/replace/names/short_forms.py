"""Bart beside Bartholomew may be one person or two, so his surrogate is a short form of the other's."""

from collections.abc import Iterator

from anonymizer.models.lexicon import shipped_lexicon
from anonymizer.models.offensive import is_offensive
from anonymizer.notation.nicknames import nicknames_of
from anonymizer.replace.names.choice import is_near
from anonymizer.replace.names.profiles import clear_gender
from anonymizer.replace.names.source import NameSource
from anonymizer.text import fold

_SHORTEST, _LONGEST, _LEAST_CUT = 3, 5, 2
_KNOWN_NAME = 0.3


def is_short_for(key: str, full: str) -> bool:
    is_piece = _SHORTEST <= len(key) <= len(full) - _LEAST_CUT and (
        full.startswith(key) or full.endswith(key)
    )
    return is_piece or key in nicknames_of(full)


def short_forms(source: NameSource, name: str, original: str, gender: str) -> Iterator[str]:
    """Of the surrogate `name`, for the real short form `original`. Those in use come first."""
    stats = shipped_lexicon().stats
    starts = [name[:size] for size in range(_SHORTEST, min(len(name) - _LEAST_CUT, _LONGEST) + 1)]
    listed = [each.title() for each in sorted(nicknames_of(fold(name))) if name.isascii() and each.isalpha()]
    # A nickname that starts otherwise is often a name of its own, and would not show the link.
    alike = [each for each in listed if each[0] == name[0] and len(each) < len(name)]
    for form in sorted([*starts, *alike], key=lambda each: (-stats(each).given, -len(each))):
        is_word = stats(form).everyday and stats(form).given < _KNOWN_NAME
        is_fit = form.isalpha() and not (is_word or is_offensive(form) or is_near(form, original))
        # Fabiola cannot be Fabio.
        if is_fit and clear_gender(source, form) in ("", gender):
            yield form
