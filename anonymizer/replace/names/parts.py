"""The name parts of one conversation, each with one surrogate."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, islice

from anonymizer.keys import Key
from anonymizer.models.name_features import UNSPACED, script_of
from anonymizer.notation.titles import Cue
from anonymizer.replace.names import endings
from anonymizer.replace.names.choice import candidates, first_free, first_order, initials
from anonymizer.replace.names.endings import Ending
from anonymizer.replace.names.pieces import key_of
from anonymizer.replace.names.pools import Order
from anonymizer.replace.names.profiles import Profile, profiles, random_profile
from anonymizer.replace.names.reserved import Reserved
from anonymizer.replace.names.short_forms import is_short_for, short_forms
from anonymizer.replace.names.source import NameSource
from anonymizer.replace.names.spelling import spelt_like
from anonymizer.text import fold

_MOST_RECENT = 20


@dataclass(repr=False)
class _Part:
    """A name in its base form. Its surrogate is chosen when first needed, and then never changes."""

    word: str
    profile: Profile
    ending: Ending
    #: The number of parts that were met before it.
    crowd: int
    #: The part that this one is short for.
    full_form: "_Part | None" = None
    order: Order | None = None
    surrogate: str = ""


class Parts:
    def __init__(self, source: NameSource, key: Key) -> None:
        self._source, self._key = source, key
        self._matched = source.settings.origin == "matched"
        # A part that keeps its surrogate across conversations must be judged without its context.
        self._alone = source.settings.scope == "dataset"
        self._parts: dict[str, _Part] = {}
        #: For each word's key: its part, and the endings that lead from the base form to the word.
        self._forms: dict[str, tuple[_Part, tuple[Ending, ...]]] = {}
        self._bases: dict[str, str] = {}
        self._in_latin: dict[str, str] = {}
        self._reserved = Reserved()
        self._given: dict[str, tuple[str, str]] = {}
        self._initials: dict[str, str] = {}
        self._unordered: list[_Part] = []

    def __contains__(self, word: object) -> bool:
        return key_of(str(word)) in self._forms

    def __len__(self) -> int:
        return len(self._parts)

    def add(self, word: str, profile: Profile | None = None, person: str = "") -> str:
        """Note a real name part, and return the key of its base form."""
        key = key_of(word)
        if key not in self._forms:
            self._reserved.add_with_relatives(key)
            if self._in_latin and key.isascii() and _transcribed(key) in self._in_latin:
                self._forms[key] = self._forms[self._in_latin[_transcribed(key)]]
            else:
                self._forms[key] = self._new_form(word, profile, person)
            if not key.isascii() and not self._alone:
                self._in_latin.setdefault(_transcribed(fold(word)), key)
        return key_of(self._forms[key][0].word)

    def alias(self, variant: str, word: str) -> None:
        self.add(word)
        key = key_of(variant)
        part, steps = self._forms[key_of(word)]
        settled = key in self._given or (key in self._forms and self._forms[key][0] is part)
        if not settled and script_of(variant) == script_of(word):
            self._reserved.real.add(key)
            self._forms[key] = part, (*steps, endings.case_ending(variant, word))
            self._bases[key] = word

    def surrogate(self, word: str) -> str:
        key = key_of(word)
        if key not in self._given:
            self.add(word)
            if base := self._bases.pop(key, None):
                # A reply may use the base form, though nobody has written it.
                self.surrogate(base)
            name = self._inflected(key)
            if fold(word) == fold(name) and (word.isascii() or key == key_of(name)):
                # A nickname that came late happens to be its own part's surrogate.
                self._forms[key] = _Part(word, self._forms[key][0].profile, Ending(), len(self._parts)), ()
                name = self._inflected(key)
            self._reserved.taken.add(key_of(name))
            self._given[key] = name, word
        return spelt_like(self._given[key][0], word)

    def initial(self, letter: str, among: Iterable[str]) -> str:
        """The initial of the surrogate of the first of the parts `among` that starts with `letter`."""
        key = key_of(letter)
        part = next(
            (self._parts[each] for each in among if each.startswith(key) and each in self._parts), None
        )
        if part:
            name = self._base(part)
        elif not (name := self._initials.get(key, "")):
            names = initials(self._source, self._key, letter)
            taken = set(self._initials.values()) if len(self._initials) < 10 else ()
            name = self._initials[key] = first_free(
                names, lambda each: each[0] not in taken, self._key, letter
            )[0]
        return spelt_like(name, letter)[0]

    def new_orders(self) -> list[Order]:
        """The pools that the parts added since the last call will look in first."""
        parts, self._unordered = self._unordered, []
        return [self._order(part) for part in parts if not part.surrogate]

    def pairs(self) -> list[tuple[str, str]]:
        first = {
            key_of(name): (spelt_like(name, word), word) for name, word in reversed(self._given.values())
        }
        return list(first.values())[::-1]

    def _new_form(self, word: str, profile: Profile | None, person: str) -> tuple[_Part, tuple[Ending, ...]]:
        source = self._source
        if self._alone or not profile:
            profile = self._profile_alone(word)
        ending = endings.patronymic_ending(word) or Ending()
        if profile.part == "family" and not ending.written:
            ending = endings.family_ending(word, lambda group: source.share_of(word, group))
        base = endings.base_form(word, ending)
        if ending.patronymic:
            # Not the same part as the given name: a son's patronymic and a stranger's name may differ.
            base, profile = base + ending.written[:2], profile._replace(part="given", gender="m")
        part = self._parts.get(key_of(base)) or self._czech_relative(key_of(base), ending, profile)
        if not part:
            if self._alone:
                base = _context_free(base)
                profile = profile._replace(origin=source.reading(base).country)
            if not self._matched:
                person = key_of(base) if self._alone else person or key_of(base)
                profile = random_profile(source, self._key, person, profile, source.script_for(word))
            # By itself, Jen could be a Chinese surname. Beside Jennifer she is not.
            is_lone = person in ("", key_of(word))
            full = self._full_form(key_of(base)) if is_lone or profile.part == "given" else None
            profile = full.profile if full and is_lone else profile
            part = self._parts[key_of(base)] = _Part(base, profile, ending, len(self._parts), full)
            self._unordered.append(part)
            self._reserved.real.add(key_of(base))
        return part, (ending,) if self._matched else ()

    def _profile_alone(self, word: str) -> Profile:
        word = _context_free(word) if self._alone else word
        return profiles(self._source, word, [word], Cue())[0]

    def _full_form(self, key: str) -> _Part | None:
        if self._alone or script_of(key) in UNSPACED:
            return None
        recent = islice(reversed(self._parts.items()), _MOST_RECENT)
        return next(
            (part for full, part in recent if part.profile.part == "given" and is_short_for(key, full)), None
        )

    def _czech_relative(self, key: str, ending: Ending, profile: Profile) -> _Part | None:
        """Svobodová does not show that her brother is Svoboda, so the two are matched by their stems."""
        if ending.written and not ending.base and not ending.patronymic:
            forms = (key + "a", key + "o", f"{key[:-1]}e{key[-1]}")
            return next((self._parts[form] for form in forms if form in self._parts), None)
        part = self._parts.get(endings.czech_stem(key)) if profile.part == "family" else None
        return part if part and part.ending.written and not part.ending.base else None

    def _inflected(self, key: str) -> str:
        part, steps = self._forms[key]
        name = self._base(part)
        for ending in steps:
            name = endings.inflect(name, ending)
        return name

    def _order(self, part: _Part) -> Order:
        # An initial that was given out earlier still has to fit.
        follows = part.profile.part == "given" and not self._alone
        initial = self._initials.get(key_of(part.word)[0], "") if follows else ""
        if initial or not part.order:
            part.order = first_order(self._source, self._key, part.word, part.profile, initial, part.crowd)
        return part.order

    def _base(self, part: _Part) -> str:
        if not part.surrogate:
            ending = part.ending if self._matched else Ending()
            names = candidates(
                self._source, self._key, part.word, part.profile, self._order(part),
                ending=ending.base, crowd=part.crowd,
            )  # fmt: skip
            if part.full_form:
                full = self._base(part.full_form)
                names = chain(
                    short_forms(self._source, full, part.word, part.full_form.profile.gender), names
                )

            def is_free(name: str) -> bool:
                return self._reserved.allows(key_of(name), key_of(endings.inflect(name, ending)))

            part.surrogate = first_free(names, is_free, self._key, part.word)
            self._reserved.taken.add(key_of(part.surrogate))
        return part.surrogate


def _context_free(word: str) -> str:
    """One spelling for José, jose and JOSE."""
    return key_of(word) if script_of(word) == "Latin" else word.lower()


def _transcribed(latin: str) -> str:
    """What Anastasia, Anastasiia and Anastasiya share."""
    return re.sub("[ijy]+", "i", latin).replace("x", "ks").replace("kh", "h").replace("w", "v")
