from hypothesis import given, settings
from hypothesis import strategies as st

from anonymizer.records import Finding, Replacement
from anonymizer.text import Unmasked, fold, merge_overlaps, moved_span, outside, splice

SPANS = st.lists(
    st.tuples(st.integers(0, 30), st.integers(1, 8)).map(lambda s: Finding(s[0], s[0] + s[1], "X"))
)


def covered(findings):
    return {at for finding in findings for at in range(finding.start, finding.end)}


@settings(derandomize=True, max_examples=100)
@given(SPANS)
def test_merging_covers_the_same_characters_once(findings):
    merged = merge_overlaps(findings)
    assert covered(merged) == covered(findings)
    assert sum(finding.end - finding.start for finding in merged) == len(covered(findings))


def test_the_longest_of_overlapping_findings_gives_the_label():
    assert merge_overlaps([Finding(0, 4, "PERSON"), Finding(2, 20, "EMAIL")]) == [Finding(0, 20, "EMAIL")]


def test_outside_keeps_what_only_touches_an_area():
    inside, across = Finding(5, 8, "X"), Finding(8, 12, "X")
    assert outside([inside, across], [Finding(5, 10, "")]) == [across]


@settings(derandomize=True, max_examples=100, deadline=None)
@given(SPANS, st.text("xyz", max_size=6))
def test_a_moved_span_points_at_its_surrogate(findings, surrogate):
    replacements = [Replacement(f.start, f.end, "X", f"<{surrogate}>", 1) for f in merge_overlaps(findings)]
    output = splice("a" * 40, replacements)
    for replacement in replacements:
        assert (
            output[slice(*moved_span(replacement.start, replacement.end, replacements))] == f"<{surrogate}>"
        )


def test_unmasking_keeps_the_way_back():
    original = "hi Ｚo\u200be\u0308!"
    view = Unmasked(original)
    assert view.text == "hi Zoë!"
    assert original[slice(*view.original_span(3, 6))] == "Ｚo\u200be\u0308"
    assert view.plain_span(*view.original_span(3, 6)) == (3, 6)


def test_fold_ignores_case_accents_and_script():
    assert [fold(name) for name in ("SØREN", "O’Néàl", "Ольга")] == ["soren", "oneal", "olga"]
