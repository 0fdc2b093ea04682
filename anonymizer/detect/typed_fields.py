"""Fields that say what type they hold, and sometimes hold nothing or another type."""

import re

from anonymizer.records import EMAIL, IP_ADDRESS, PASSWORD, PHONE, Finding

#: These stand for no value in any field, and are nobody's name.
NO_VALUE = (
    r"n/a|none|undefined|unknown|unspecified|unavailable|empty|redacted|withheld|declined|refused|anonymous|"
    r"unbekannt|keine angabe|inconnue?|desconocid[oa]|"
    r"(?:not|none) (?:provided|given|available|applicable|known|set|specified|supplied|listed|on file)"
)
_EMPTY_OR_FLAG = re.compile(
    rf"(?i)[\s(\[<#-]*(?:{NO_VALUE}|[kn]\. ?a|n/d|na|nan|nil|null|blank|missing|keine|tb[acd]|"
    r"yes|no|y|n|true|false|ja|nein|oui|non|s[ií]|"
    r"no (?:e-?mail|phone|number|address|value|data)(?: (?:address|number|provided|given))?)[\s)\]>.-]*"
)
#: What may stand before an address to say how it is reached.
CHANNEL = r"(?i:(?:whatsapp|tel|sms|mms|rcs|viber|signal|sips?|mailto|messenger):(?=\S))?"
_LEAD = re.compile(rf"\s*{CHANNEL}")
_PLAINLY = {
    EMAIL: re.compile(r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+"),
    PHONE: re.compile(r"\+\d[\d ().-]{7,22}\d"),
    IP_ADDRESS: re.compile(r"(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)(?:\.(?!$)|$)){4}"),
}


def value_in_field(text: str, label: str) -> list[Finding]:
    """The whole text but for a channel such as "whatsapp:", or nothing if it only says "N/A" or "yes"."""
    if _EMPTY_OR_FLAG.fullmatch(text):
        return []
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    if label != PASSWORD:  # A password can look like anything.
        start = _LEAD.match(text).end()  # type: ignore[union-attr]
        label = next((other for other, form in _PLAINLY.items() if form.fullmatch(text, start, end)), label)
    return [Finding(start, end, label)]
