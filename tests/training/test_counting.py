import itertools

import numpy as np

from anonymizer.models.spelling import with_spelling
from anonymizer.training.origin import counting

NAMES, LABELS = ["aab", "ab", "aaab", "ba", "bba", "b"], [0, 0, 0, 1, 1, 1]


def log_chances(names, shares=(1.0, 1.0)):
    table = counting.count_spellings(NAMES, LABELS, np.array(shares))
    return 2 * with_spelling(np.zeros((len(names), 2), np.float32), table, names)


def test_each_class_has_a_distribution_over_spellings():
    names = ["".join(each) for size in range(1, 11) for each in itertools.product("ab", repeat=size)]
    totals = np.exp(log_chances(names)).sum(0)
    # The rest goes to the empty name and longer ones, and is lost in averaging the two directions.
    assert ((totals > 0.6) & (totals < 1)).all()


def test_unseen_names_go_to_the_class_that_spells_alike_unless_it_is_far_rarer():
    assert log_chances(["aaaab", "bbba"]).argmax(1).tolist() == [0, 1]
    assert log_chances(["aaaab"], (1e-5, 1)).argmax() == 1
