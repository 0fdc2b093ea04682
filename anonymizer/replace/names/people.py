"""The people of one conversation, and the surrogate of each mention."""

from collections.abc import Iterable, Sequence

from anonymizer.keys import Key
from anonymizer.notation.titles import BEFORE, Cue
from anonymizer.records import Mention
from anonymizer.replace.names.cues import cue_before
from anonymizer.replace.names.kana import with_native_names
from anonymizer.replace.names.links import Links, Person
from anonymizer.replace.names.parts import Parts
from anonymizer.replace.names.pieces import Kind, Piece, key_of, split_unspaced
from anonymizer.replace.names.pools import Order
from anonymizer.replace.names.profiles import clear_gender, profiles
from anonymizer.replace.names.source import NameSource

# In 小王 and 老王 only the second character is a name.
_FAMILIAR = ("小", "老", "阿")
_SHORTEST_HALF, _LONGEST_HALF = 3, 15


class People:
    def __init__(self, source: NameSource, key: Key) -> None:
        self._source, self._key = source, key
        self._parts, self._links = Parts(source, key), Links()
        self._mentions: dict[str, tuple[list[Piece], Person]] = {}
        self._surrogates: dict[str, str] = {}
        #: The gender of the first title before each surname.
        self._titled: dict[str, str] = {}

    def meet(self, mentions: Sequence[Mention]) -> None:
        """No surrogate will be one of these names."""
        new: dict[str, list[Mention]] = {}
        for mention in mentions:
            if mention.text not in self._mentions:
                new.setdefault(mention.text, []).append(mention)
        if new:
            self._source.prepare(list(new))
        for text, places in new.items():
            if " " not in text and (cue := cue_before(places[0].before)).family > 0:
                self._titled.setdefault(key_of(text), cue.gender)
        # A full name says more about its parts than they do alone, and a native spelling than a Latin one.
        for text in sorted(new, key=lambda name: (-len(name.split()), name.isascii(), -len(name))):
            self._meet(text, new[text])

    def surrogate(self, mention: str) -> tuple[str, str | None]:
        """The surrogate, and the likeliest country of the real name unless origins are hidden."""
        pieces, person = self._met(mention)
        if mention not in self._surrogates:
            self._surrogates[mention] = self._render(mention, pieces, person)
        return self._surrogates[mention], person.country

    def person_key(self, mention: str, before: str = "") -> str:
        """The text `before` tells Mr Weber from Mrs Weber."""
        pieces, person = self._met(mention)
        if gender := cue_before(before).gender:
            parts = [self._parts.add(piece.text) for piece in pieces if piece.kind is Kind.PART]
            if len(parts) == 1 and person.parts[-1] == parts[0]:
                person = self._links.link(parts, [], person.country, gender)
        return str(person.number)

    def part(self, word: str) -> str:
        """The surrogate of one name part, met or not."""
        if word in self._parts or (word.isascii() and word.isalpha()):
            return self._parts.surrogate(word)
        return self.surrogate(word)[0]

    def alias(self, variant: str, part: str) -> None:
        """Let a nickname, misspelling or inflected form follow `part`, unless it has a surrogate already."""
        if variant and part:
            # A Korean full name is two parts, and its ending belongs to the second.
            last = split_unspaced(part, self._parts)[-1]
            self._parts.alias(variant.removeprefix(part.removesuffix(last)), last)

    def new_orders(self) -> list[Order]:
        return self._parts.new_orders()

    def pairs(self) -> Iterable[tuple[str, str]]:
        """(surrogate part, real part) for all that were given out."""
        return self._parts.pairs()

    def _met(self, mention: str) -> tuple[list[Piece], Person]:
        if mention not in self._mentions:
            self._meet(mention, [])
        return self._mentions[mention]

    def _meet(self, mention: str, places: list[Mention]) -> None:
        pieces = [each for piece in self._source.pieces(mention) for each in self._split(piece)]
        words = [with_native_names(piece.text) for piece in pieces if piece.kind is Kind.PART]
        initials = [key_of(piece.text[0]) for piece in pieces if piece.kind is Kind.INITIAL]
        keys, country, gender = [key_of(mention)], None, ""
        if words:
            title = BEFORE.get(pieces[0].text.lower()) if pieces[0].kind is Kind.KEPT else None
            cue = title or next(filter(any, (cue_before(each.before) for each in places[:8])), Cue())
            cue = cue._replace(hint=self._titled.get(key_of(words[-1]), ""))
            around = places[0].around if places else ""
            described = zip(
                words, profiles(self._source, with_native_names(mention), words, cue, around), strict=True
            )
            keys = [self._parts.add(word, profile, key_of(mention)) for word, profile in described]
            gender = cue.gender or (clear_gender(self._source, words[0]) if len(words) > 1 else "")
            if self._source.settings.origin == "matched":
                country = self._source.origin_model.classes[self._source.reading(mention).country.argmax()]
        self._mentions[mention] = pieces, self._links.link(keys, initials if words else [], country, gender)

    def _split(self, piece: Piece) -> list[Piece]:
        text = piece.text
        if piece.kind is not Kind.PART:
            return [piece]
        if text.isascii():
            is_new = len(self._parts) > 1 and text not in self._parts
            return (is_new and self._run_together(text)) or [piece]
        if len(text) == 2 and text[0] in _FAMILIAR and text[1] in self._parts:
            return [Piece(text[0], Kind.KEPT), Piece(text[1], Kind.PART)]
        return [Piece(word, Kind.PART) for word in split_unspaced(text, self._parts)]

    def _run_together(self, word: str) -> list[Piece]:
        """Booking systems write Juan Carlos as JUANCARLOS."""
        for at in range(_SHORTEST_HALF, min(len(word) - _SHORTEST_HALF, _LONGEST_HALF) + 1):
            if word[at:] in self._parts and word[:at] in self._parts:
                return [Piece(word[:at], Kind.PART), Piece(word[at:], Kind.PART)]
        return []

    def _render(self, mention: str, pieces: list[Piece], person: Person) -> str:
        own = {key_of(piece.text) for piece in pieces}
        unsaid = [part for part in person.parts if part not in own]
        hidden = self._source.settings.origin == "random"
        written, skip = [], False
        for text, kind in pieces:
            if kind is Kind.PART:
                written.append(self._parts.surrogate(text))
            elif kind is Kind.INITIAL:
                written += (self._parts.initial(letter, unsaid) for letter in text)
            elif kind is Kind.DIGITS:
                shift = 1 + self._key.number("digits", text) % 9
                digest = self._key.digest("digits", text)
                written += (str((int(c) + (digest[n % 32] if n else shift)) % 10) for n, c in enumerate(text))
            elif not (skip or (hidden and kind is Kind.PARTICLE)):
                written.append(text)
            skip = hidden and kind is Kind.PARTICLE
        surrogate = "".join(written)
        # Only a mention without letters or digits comes out unchanged.
        return surrogate if surrogate != mention else self._parts.surrogate(f"Name{mention!a}")
