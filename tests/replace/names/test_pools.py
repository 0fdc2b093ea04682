import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from anonymizer.keys import Key
from anonymizer.models.generator import Style
from anonymizer.models.lexicon import shipped_lexicon
from anonymizer.replace.names import NameSource, Order
from anonymizer.replace.names.pools import _is_everyday, make_pools
from anonymizer.settings import Settings

SOURCE = NameSource(Key.resolve("k"), Settings())
ORDERS = st.builds(
    lambda place, kind, rarity, shard: Order(Style(place[0], *kind, place[1], rarity, place[2]), shard),
    st.sampled_from([("NG", "Latin", ""), ("IE", "Latin", "O'"), ("RU", "Cyrillic", "Д"), ("CN", "Han", "")]),
    st.sampled_from([("given", "f"), ("given", "m"), ("family", "")]),
    st.integers(0, 4),
    st.integers(0, 5),
)


def pools(orders):
    return list(make_pools(orders, SOURCE.key, SOURCE.generator, SOURCE.origin_model))


@settings(derandomize=True, max_examples=25, deadline=None)
@given(st.lists(ORDERS, min_size=2, max_size=24))
def test_a_pool_is_the_same_alone_and_in_any_batch(orders):
    for order, together in zip(orders, pools(orders), strict=True):
        [alone] = pools([order])
        assert all(name.startswith(order.style.prefix) for name in alone.names)
        for one, other in zip(alone, together, strict=True):
            np.testing.assert_array_equal(one, other)


def test_a_name_that_is_frequent_at_home_is_no_everyday_word():
    words = ["Para", "Ende", "Will", "Hope", "Casa"]
    names = ["Petar", "Algirdas", "Yoon", "Jimmy"]
    assert [each for each in words + names if _is_everyday(each, shipped_lexicon().stats(each))] == words
