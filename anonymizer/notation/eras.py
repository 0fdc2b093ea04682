"""Years as Japan, Taiwan and Thailand count them."""

from anonymizer.notation.plain import any_of

# For each way to name eras, the Gregorian year before each era's first.
_CALENDARS = (
    {"明治": 1867, "大正": 1911, "昭和": 1925, "平成": 1988, "令和": 2018},
    {"t": 1911, "s": 1925, "h": 1988, "r": 2018},
    {"民國": 1911},
    {"民国": 1911},
)
# A letter counts only on its own and right before the year: not in "it's 12/03/05".
ERA = rf"(?:(?<![a-z'])(?=[a-z]\d)|(?![a-z])){any_of(frozenset().union(*_CALENDARS))}"
_BUDDHIST = 543


def gregorian_year(year: int, era: str | None) -> int:
    """A year of the Islamic or the Persian calendar stays as it is, since its months differ too."""
    if era:
        return year + next(eras[era] for eras in _CALENDARS if era in eras)
    if year < 100:
        return year + (1900 if year >= 30 else 2000)
    return year - _BUDDHIST * (year > 2400)


def counted_like(year: int, old_year: int, old_era: str | None) -> tuple[int, str | None]:
    """A Gregorian year and its era in the calendar of another."""
    if not old_era:
        return year + _BUDDHIST * (old_year > 2400), None
    eras = next(eras for eras in _CALENDARS if old_era in eras)
    era = max((each for each in eras if eras[each] < year), key=eras.__getitem__, default=old_era)
    return max(year - eras[era], 1), era
