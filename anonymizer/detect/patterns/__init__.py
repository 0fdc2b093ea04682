"""Personal data that has a shape."""

import re

from anonymizer.records import EMAIL, PHONE, Finding

_SHAPES = {
    EMAIL: re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+"),
    PHONE: re.compile(r"\+\d[\d ]{7,16}\d|\b\d{3,5}[ -]\d{3}[ -]?\d{3,4}\b"),
}


def find_patterns(text: str, question: str = "") -> list[Finding]:
    return [
        Finding(*match.span(), label) for label, shape in _SHAPES.items() for match in shape.finditer(text)
    ]
