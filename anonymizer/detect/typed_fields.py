"""Fields that say what type they hold, and sometimes hold nothing or another type."""

from anonymizer.notation.plain import compiled
from anonymizer.records import EMAIL, IP_ADDRESS, PASSWORD, PHONE, Finding

#: These stand for no value in any field, and are nobody's name.
NO_VALUE = (
    r"n/a|none|undefined|unknown|unspecified|unavailable|empty|redacted|withheld|declined|refused|anonymous|"
    r"unbekannt|keine angabe|inconnue?|desconocid[oa]|"
    r"(?:not|none) (?:provided|given|available|applicable|known|set|specified|supplied|listed|on file)"
)
_EMPTY_OR_FLAG = (
    rf"(?i)[\s(\[<#-]*(?:{NO_VALUE}|[kn]\. ?a|n/d|na|nan|nil|null|blank|missing|keine|tb[acd]|"
    r"yes|no|y|n|true|false|ja|nein|oui|non|s[ií]|"
    r"no (?:e-?mail|phone|number|address|value|data)(?: (?:address|number|provided|given))?)[\s)\]>.-]*"
)
#: What may stand before an address to say how it is reached.
CHANNEL = r"(?i:(?:whatsapp|tel|sms|mms|rcs|viber|signal|sips?|mailto|messenger):(?=\S))?"
_PLAINLY = {
    EMAIL: r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+",
    PHONE: r"\+\d[\d ().-]{7,22}\d",
    IP_ADDRESS: r"(?:(?:25[0-5]|2[0-4]\d|1?\d?\d)(?:\.(?!$)|$)){4}",
}


def value_in_field(text: str, label: str) -> list[Finding]:
    """The whole text but for a channel such as "whatsapp:", or nothing if it only says "N/A" or "yes"."""
    if compiled(_EMPTY_OR_FLAG).fullmatch(text):
        return []
    start, end = len(text) - len(text.lstrip()), len(text.rstrip())
    if label != PASSWORD:  # A password can look like anything.
        start = lead.end() if (lead := compiled(CHANNEL).match(text, start)) else start
        fitting = (other for other, form in _PLAINLY.items() if compiled(form).fullmatch(text, start, end))
        label = next(fitting, label)
    return [Finding(start, end, label)]
