"""The names that no further surrogate of a conversation may be."""

from anonymizer.notation.nicknames import namesakes_of

_SHORTEST_TELLING, _LONGEST_TELLING = 4, 22


class Reserved:
    """Holds keys. Sørensen would give a Søren away, Søren a Sørensen, and William a Bill."""

    def __init__(self) -> None:
        self.real: set[str] = set()
        self.taken: set[str] = set()
        self._telling: set[str] = set()

    def add_with_relatives(self, key: str) -> None:
        self.real.add(key)
        self._telling.update(_ends(key), namesakes_of(key))

    def allows(self, key: str, inflected: str) -> bool:
        is_telling = key in self._telling or not self.real.isdisjoint((key, inflected, *_ends(key)))
        return not is_telling and self.taken.isdisjoint((key, inflected))


def _ends(key: str) -> list[str]:
    sizes = range(_SHORTEST_TELLING, min(len(key), _LONGEST_TELLING))
    return [end for size in sizes for end in (key[:size], key[-size:])]
