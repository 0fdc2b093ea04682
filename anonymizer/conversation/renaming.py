"""Carries people's surrogates into runs of letters: handles, mailboxes, file names."""

from anonymizer.detect.known_names import KnownNames
from anonymizer.keys import Key
from anonymizer.replace.names import People
from anonymizer.text import fold, match_case


class Renamer:
    def __init__(self, names: KnownNames, people: People, key: Key) -> None:
        self._names, self._people, self._key = names, people, key

    def rename(self, word: str) -> str | None:
        """The word with the known names in it swapped, if it holds any: aokonjo gives kadeleke."""
        folded, pieces, position = fold(word), list[str](), 0
        parts = list(self._names.inside(folded)) if folded else []
        if not parts:
            initial = self._initials().get(folded) if len(folded) == 1 else None
            return initial and (initial.upper() if word.isupper() else initial)
        for start, end, source in (*parts, (len(folded), len(folded), "")):
            if rest := folded[position:start]:
                pieces.append(self._stranger(rest))
            pieces.append(self.invent(source) if source else "")
            position = end
        renamed = "".join(pieces)
        return renamed.title() if word.istitle() else match_case(renamed, word)

    def invent(self, word: str) -> str:
        return fold(self._people.part(word))

    def _stranger(self, letters: str) -> str:
        """What stands beside a name may be an initial, or another name."""
        if len(letters) > 2:
            return self.invent(letters)
        initials = self._initials()
        return "".join(initials.get(c) or "bcdfgjklmnprst"[self._key.number(c) % 14] for c in letters)

    def _initials(self) -> dict[str, str]:
        return {fold(real)[:1]: fold(stand_in)[:1] for stand_in, real in self._people.pairs()}
