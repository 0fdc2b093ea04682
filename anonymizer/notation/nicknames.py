"""English nicknames, in lower case."""

from functools import cache
from typing import Any

from anonymizer.memo import by_word


def nicknames_of(name: str) -> set[str]:
    return _table().nicknames_of(name)


@by_word
def namesakes_of(name: str) -> tuple[str, ...]:
    """What else its bearer may be called: bill gives william and billy."""
    full_forms = _table().canonicals_of(name)
    return tuple(full_forms.union(*map(nicknames_of, (name, *full_forms))))


@cache
def _table() -> Any:
    from nicknames import NickNamer

    return NickNamer()
