from hypothesis import given, settings
from hypothesis import strategies as st

from anonymizer.memo import by_word


@settings(derandomize=True)
@given(st.lists(st.text("abc", max_size=2)))
def test_a_small_memo_gives_what_the_work_gives(words):
    assert list(map(by_word(str.upper, most=3), words)) == [word.upper() for word in words]


def test_work_is_repeated_only_once_the_memo_is_full():
    done = []
    list(map(by_word(done.append, most=2), "ababca"))
    assert done == list("abca")


def test_no_word_is_shown():
    memo = by_word(len)
    memo("Okonjo")
    assert "Okonjo" not in repr(memo) + repr(memo.__self__)
