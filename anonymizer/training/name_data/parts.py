"""What the table of names implies: the parts of full names, and the genders of given names."""

import pandas as pd

from anonymizer.models.name_features import FAMILY_FIRST


def with_parts(names: pd.DataFrame) -> pd.DataFrame:
    """Add the given and family names that two-word full names hold."""
    full = names[(names.part == "full") & names.name.str.fullmatch(r"[^ .]{2,} [^ .]{2,}")]
    if full.empty:
        return names
    full = full.join(full.name.str.split(" ", expand=True).set_axis(["first", "last"], axis=1))
    # Sources write these countries' names in either order; their family names are the commoner word.
    first, last = (full.groupby(["country", word]).name.transform("size") for word in ("first", "last"))
    turned = full.country.isin(FAMILY_FIRST) & (first >= last)
    given = full.assign(part="given", name=full["last"].where(turned, full["first"]))
    family = full.assign(part="family", name=full["first"].where(turned, full["last"]), gender="")
    columns = ["name", "part", "country", "gender", "source", "script"]
    parts = pd.concat([given, family]).groupby(columns, as_index=False)["count"].sum()
    return pd.concat([names, parts], ignore_index=True)


def given_genders(names: pd.DataFrame) -> pd.Series:
    """The genders, with each given name's settled by the rows of its country, or else by all rows."""
    given = names.part == "given"
    stated = names[given & (names.gender != "")]
    counts = stated.assign(female=stated["count"] * (stated.gender == "f"))
    gender = names.gender
    for columns in (["country", "name"], ["name"]):
        sums = counts.groupby(columns)[["female", "count"]].sum()
        share = names[columns].join((sums.female / sums["count"]).rename("share"), on=columns).share
        # Large registers hold a few men called Mary; those rows follow the many.
        clear = (gender == "") | (len(columns) == 2)
        gender = gender.mask(clear & (share > 0.85), "f").mask(clear & (share < 0.15), "m")
    return gender.where(given, names.gender)
