"""Records are many and make no cycles, so Python's usual search for cycles is wasted on them."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_RARE = 1_000_000


@contextmanager
def rare_collections() -> Iterator[None]:
    usual = gc.get_threshold()
    # Zero means that collection is off. If it is rare already, whoever made it so will undo that.
    if not 0 < usual[0] < _RARE:
        yield
        return
    gc.set_threshold(_RARE, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)
