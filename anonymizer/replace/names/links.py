"""Links mentions to people."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(eq=False, repr=False)
class Person:
    number: int
    #: Keys of the parts of the name, in the order in which they were met.
    parts: list[str]
    country: str | None
    gender: str = ""


class Links:
    """A mention belongs to the first person whose name holds it, or whose shorter name it completes."""

    def __init__(self) -> None:
        self._by_part: dict[str, list[Person]] = {}
        self._count = 0

    def link(self, parts: Sequence[str], initials: Sequence[str], country: str | None, gender: str) -> Person:
        own = set(parts)
        known = [person for part in parts[:8] for person in self._by_part.get(part, ())[:50]]
        if gender:  # Those who share a surname alone are told apart by it.
            known = [each for each in known if each.gender in ("", gender) or len(own & set(each.parts)) > 1]
        person = next((each for each in known if own <= set(each.parts) and _fits(each, own, initials)), None)
        person = person or next((each for each in known if set(each.parts) < own), None)
        if not person:
            self._count += 1
            person = Person(self._count, [], country)
        person.gender = person.gender or gender
        for part in dict.fromkeys(parts):
            if person not in self._by_part.setdefault(part, []):
                person.parts.append(part)
                self._by_part[part].append(person)
        return person


def _fits(person: Person, parts: set[str], initials: Sequence[str]) -> bool:
    """J. Smith may be John Smith, and is not Mary Smith."""
    others = [part for part in person.parts if part not in parts]
    return not initials or not others or any(part[0] == initials[0] for part in others)
