"""Shows the engine what a reader would see of HTML, URL escapes and backslash escapes."""

import html
import json
import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from urllib.parse import quote, unquote

from anonymizer.records import Replacement

_INLINE = "b|i|u|s|em|strong|span|font|mark|small|sub|sup|wbr"
_BLOCK = (
    "a|p|br|hr|div|img|ul|ol|li|dl|dt|dd|table|tbody|thead|tr|td|th|h[1-6]|blockquote|pre|code|html|head|"
    "body|title|meta|section|header|footer|button|label|input|at|speak|voice|prosody|break|say-as|emphasis"
)
_ESCAPE = re.compile(
    rf"(?P<tag></?(?i:(?P<inline>{_INLINE})|{_BLOCK})"
    r"""(?P<attributes>(?:\s+[\w:-]{1,40}=(?:"[^"<>]*"|'[^'<>]*')){0,30})\s*/?>)"""
    r"|(?P<colour>\x1b\[[0-9;]{0,20}m)"
    r"|&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});"
    r"|(?<![0-9])%[0-7][0-9A-Fa-f]|%(?:20|40|2[BbCcFf])|%[C-Fc-f][0-9A-Fa-f](?:%[89ABab][0-9A-Fa-f]){1,3}"
    r"|(?:\\{1,8}u[dD][89abAB][0-9a-fA-F]{2})?\\{1,8}u[0-9a-fA-F]{4}|\\[nrt](?=[A-Z0-9+\\])"
)
_MARKUP = re.compile(r"""^[^"']*["']|["'](?:\s+[\w:-]+=["']|\s*/?>$)""")


def _escapes(text: str) -> Iterator[tuple[int, int, str, bool]]:
    """Each escape's start, end, meaning, and whether it is markup."""
    for match in _ESCAPE.finditer(text):
        raw, start = match[0], match.start()
        if match["attributes"]:
            # The values of attributes stay in view: links and captions name people too.
            for markup in _MARKUP.finditer(raw):
                yield start + markup.start(), start + markup.end(), "\n", True
        elif match["tag"] or match["colour"]:
            yield start, match.end(), "" if match["inline"] or match["colour"] else "\n", True
        else:
            meaning = _unescape(raw)
            if meaning != raw and "\ufffd" not in meaning:
                yield start, match.end(), meaning, False


def _unescape(raw: str) -> str:
    if raw[0] == "\\":
        return json.loads('"' + re.sub(r"\\+", r"\\", raw) + '"')
    return html.unescape(raw) if raw[0] == "&" else unquote(raw)


def _escape_like(model: str, character: str) -> str:
    if model[0] == "\\":
        return json.dumps(character)[1:-1].replace("\\", "\\" * model.find("u"))
    return f"&#{ord(character)};" if model[0] == "&" else quote(character)


class Unescaped:
    """A text with its escapes undone, and the way back."""

    def __init__(self, original: str) -> None:
        self._original = original
        self._escapes = list(_escapes(original))
        self._starts: list[int] = []
        pieces: list[str] = []
        position = length = 0
        for start, end, meaning, _ in self._escapes:
            length += start - position
            self._starts.append(length)
            pieces += original[position:start], meaning
            length += len(meaning)
            position = end
        self.text = "".join(pieces) + original[position:]

    def _source(self, offset: int) -> tuple[int, int, int]:
        """The original span of the character at `offset`, and how many escapes end before it."""
        index = bisect_right(self._starts, offset) - 1
        if index < 0:
            return offset, offset + 1, 0
        start, end, meaning, _ = self._escapes[index]
        beyond = offset - self._starts[index] - len(meaning)
        return (start, end, index) if beyond < 0 else (end + beyond, end + beyond + 1, index + 1)

    def back(self, replacement: Replacement) -> Replacement:
        """The same replacement for the original text, escaped as what it replaces was."""
        start, _, first = self._source(replacement.start)
        _, end, last = self._source(replacement.end - 1)
        inside = [escape for escape in self._escapes[first : last + 1] if escape[0] < end]
        surrogate = replacement.surrogate
        raw = self._original[start:end]
        # A link keeps its beginning as it was written, whatever is escaped further on.
        beginning = zip(surrogate, raw[: inside[0][0] - start] if inside else "", strict=False)
        kept = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], beginning))
        spellings = {meaning: self._original[a:b] for a, b, meaning, markup in inside if not markup}
        model = next((spelling for meaning, spelling in spellings.items() if not meaning.isascii()), "")
        model = model or next((spelling for spelling in spellings.values() if spelling[0] == "%"), "")
        escaped = "".join(
            spellings.get(letter)
            or (_escape_like(model, letter) if model and not letter.isascii() else letter)
            for letter in surrogate[kept:]
        )
        tags = "".join(self._original[a:b] for a, b, _, markup in inside if markup)
        return replace(replacement, start=start, end=end, surrogate=surrogate[:kept] + escaped + tags)
