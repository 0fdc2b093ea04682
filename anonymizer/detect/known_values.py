"""Values that one turn or field revealed, found again in every other."""

import re

from anonymizer.records import Finding


class KnownValues:
    def __init__(self) -> None:
        self._labels: dict[str, str] = {}

    def __bool__(self) -> bool:
        return bool(self._labels)

    def add(self, label: str, value: str) -> None:
        if len(value) > 3:
            self._labels[value] = label

    def find(self, text: str) -> list[Finding]:
        return [
            Finding(*match.span(), label)
            for value, label in self._labels.items()
            for match in re.finditer(rf"(?i)(?<!\w){re.escape(value)}(?!\w)", text)
        ]
