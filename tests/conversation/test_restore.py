import pytest

from anonymizer.conversation.restore import restore
from anonymizer.models.lexicon import shipped_lexicon

PAIRS = [
    ("PERSON", "Ine Hargia", "Amara Okonjo"),
    ("PERSON", "Hargia", "Okonjo"),
    ("PERSON", "Марина", "Ольга"),
    ("PERSON", "Mario", "luca"),
    ("PERSON", "张", "李"),
    ("PERSON", "Игорь", "Павел"),
    ("CREDIT_CARD", "4000 0060 9062 2530", "4111 1111 1111 1111"),
]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ("Signed, I. Hargia", "Signed, A. Okonjo"),
        ("Hargias Bestellung", "Okonjos Bestellung"),
        ("Передам Марине, Марина", "Передам Ольге, Ольга"),
        ("Поговорите с Мариной", "Поговорите с Ольгой"),
        ("张女士，您有两张票，小张", "李女士，您有两张票，小李"),
        ("для Игоря, с Игорем", "для Павла, с Павлом"),
        ("Hargialle", "Okonjolle"),
        ("MARIO and Maria, Marion", "LUCA and Maria, Marion"),
        ("the card ending in 2530, not 25301", "the card ending in 1111, not 25301"),
        ("4000-0060-9062-2530", "4111 1111 1111 1111"),
    ],
)
def test_short_and_inflected_mentions_are_restored(reply, expected):
    assert restore(reply, PAIRS, shipped_lexicon()) == expected
