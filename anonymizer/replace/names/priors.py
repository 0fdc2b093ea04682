"""From where a name is on record to where its bearer is likely to live."""

from collections.abc import Sequence

import numpy as np

# Millions of inhabitants, to the nearest step. The largest countries would otherwise claim every name.
_COUNTRIES_BY_SIZE = {
    100: "BD BR CD CN DE EG ET ID IN IR JP MX NG PH PK RU TR US VN",
    50: "AF AR CA CO DZ ES FR GB IQ IT KE KR MA MM PL SD TH TZ UA UG ZA",
    25: "AO AU BF CI CL CM GH KP KZ LK MG ML MW MY MZ NE NP PE RO SA TW UZ VE YE ZM",
    12: "AE AT AZ BE BI BJ BO BY CH CU CZ DO EC GN GR GT HN HT HU IL JO KH NL PG PT RW SE SN SO SY TD TJ "
    "TN ZW",
    6: "BG CF CG CR DK ER FI HK IE KG LA LB LR LY MR NI NO NZ OM PS PY RS SG SK SL SS SV TG TM",
    3: "AL AM BA BW GA GE GM GW HR JM KW LS LT LV MD MK MN NA PA PR QA SI UY XK",
    1: "BH BT CV CY DJ EE FJ GQ GY KM LU ME MT MU MV SB SR SZ TL TT",
    0.2: "AD AG AW BB BM BN BS BZ DM FO GD GG GI GL IM IS JE KI KN LC LI MC MH NR PF PW SC SM ST TO TV VA "
    "VC VU WS",
}
_MILLIONS = {country: size for size, countries in _COUNTRIES_BY_SIZE.items() for country in countries.split()}
_MIDDLING_SIZE, _MIDDLING_SHARE = 12, 0.008


def country_weights(classes: Sequence[str], shares: np.ndarray) -> np.ndarray:
    """Factors for the origin model's probabilities, given each class's share of its training names.

    García is more often Mexican than Dominican. Kwame is Ghanaian, though Britain has more on record. The
    second row is for scripts other than Latin, in which no country has such a surplus of records.
    """
    millions = np.array([_MILLIONS.get(each, _MIDDLING_SIZE) for each in classes], np.float32)
    return millions**0.4 / np.stack([(shares / _MIDDLING_SHARE).clip(1) ** 0.85, np.ones_like(shares)])
