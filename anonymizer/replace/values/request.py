"""What each maker of surrogates is given."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random

from anonymizer.keys import Key


@dataclass(frozen=True, slots=True)
class Request:
    #: The spelling to imitate.
    value: str = field(repr=False)
    #: The spelling in which the conversation first gave the value. It settles what a spelling can leave
    #: open, such as a phone number's country.
    first: str = field(repr=False)
    canonical: str = field(repr=False)
    key: Key
    #: How many surrogates for this value were turned down because another value has them.
    attempt: int
    #: The stand-in for a run of letters in a handle or mailbox.
    word_for: Callable[[str], str]
    #: The text around the value, which shows its language.
    around: str = field(repr=False)

    def random(self, *part: object) -> Random:
        """Draws for the whole value, or for a part that other values can share."""
        return Random(self.key.number(self.attempt, *(part or [self.canonical])))
