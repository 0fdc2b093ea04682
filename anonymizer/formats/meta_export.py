"""Messenger and Instagram exports, which write each byte of a UTF-8 letter as an escape of its own."""

import re

# An escaped backslash is matched too, so that it never starts an escape.
_BYTES = re.compile(r"\\\\|(?:\\u00[c-fC-F][0-9a-fA-F](?:\\u00[89abAB][0-9a-fA-F]){1,3})")
_TRUE_LETTER = re.compile(r"[^\0-\xff]|(?<!\\)\\u(?!00)")
_NOT_ASCII = re.compile(r"[^\0-\x7f]+")


def readable(text: str) -> str | None:
    """The JSON text with its letters put together, or None if it is no such export."""
    if '"sender_name"' not in text or _TRUE_LETTER.search(text):
        return None
    # A formatter such as jq writes the escapes out as Latin-1 letters.
    text = _NOT_ASCII.sub(lambda run: _escaped(run[0].encode("latin-1")), text)
    joined = _BYTES.sub(_letter, text)
    is_export = joined != text or ('"thread_path"' in text and "\\u00" not in text)
    return joined if is_export else None


def as_exported(text: str) -> str:
    return _NOT_ASCII.sub(lambda run: _escaped(run[0].encode()), text)


def _escaped(raw: bytes) -> str:
    return "".join(f"\\u{byte:04x}" for byte in raw)


def _letter(escapes: re.Match[str]) -> str:
    try:
        return bytes.fromhex(escapes[0].replace("\\u00", "")).decode()
    except ValueError:
        return escapes[0]
