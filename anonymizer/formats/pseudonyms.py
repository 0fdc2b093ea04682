"""Keyed stand-ins for the ids of users and conversations. They join across files and formats."""

import base64
import re
import uuid

from anonymizer.keys import Key

_NUMBERED = re.compile(r"(user|channel|chat|-|)(0|[1-9][0-9]{0,18}|1[0-8][0-9]{18})")
_SLACK = re.compile(r"[UWBCDG](?=[A-Z]*[0-9])[A-Z0-9]{8,12}")
_UUID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}", re.IGNORECASE)


def pseudonym(key: Key, identifier: str) -> str:
    """Numbers stay numbers, and UUIDs and Slack ids keep their form, so that the log still loads."""
    if numbered := _NUMBERED.fullmatch(identifier):
        return f"{numbered[1]}{_number(key, int(numbered[2]))}"
    if _UUID.fullmatch(identifier):
        return str(uuid.UUID(bytes=key.digest("id", identifier.lower())[:16], version=4))
    letters = base64.b32encode(key.digest("id", identifier)[:10]).decode()
    return f"{identifier[0]}0{letters[:11]}" if _SLACK.fullmatch(identifier) else f"id-{letters.lower()}"


def _number(key: Key, number: int) -> int:
    """Another number that fits where this one did: in 32 bits, a spreadsheet's 15 digits, or 64 bits."""
    if number >= 10**19:
        return 10**19 + key.number("id", number) % (2**64 - 10**19)
    if number >= 2**31:
        low, high = (2**31, 10**15) if number < 10**15 else (10**15, 2**63)
        return low + key.number("id", number) % (high - low)
    # Hashes of 31 bits would collide, so this range is shuffled: each step can be undone.
    for step in range(4):
        kept, mixed = number & 0xFFFF, number >> 16
        number = kept << 15 | (mixed ^ key.number("id", step, kept)) & 0x7FFF
    return number
