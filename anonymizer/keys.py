"""The secret from which every surrogate follows."""

import hashlib
import os
import secrets

from anonymizer.errors import AnonymizerError

KEY_VARIABLE = "CHAT_ANONYMIZER_KEY"
HOW_TO_MAKE_ONE = f'export {KEY_VARIABLE}="$(python -c "import secrets; print(secrets.token_hex(32))")"'


class Key:
    """A keyed hash. It pickles, so that workers can share it: never save one."""

    __slots__ = ("_secret",)

    def __init__(self, secret: bytes) -> None:
        self._secret = secret

    @classmethod
    def resolve(cls, key: "str | Key | None" = None) -> "Key":
        """The given key, else the one in the environment, else a random one."""
        if isinstance(key, Key):
            return key
        if key is None:
            key = os.environ.get(KEY_VARIABLE) or secrets.token_hex(32)
        if not isinstance(key, str) or not key:
            raise AnonymizerError(f"The key must be a non-empty string. To make one: {HOW_TO_MAKE_ONE}")
        return cls(hashlib.blake2b(key.encode("utf-8", "surrogatepass"), digest_size=32).digest())

    def digest(self, *parts: object) -> bytes:
        """32 bytes that depend on the key and on `parts`, which are strings, numbers or None."""
        return hashlib.blake2b(ascii(parts).encode(), key=self._secret, digest_size=32).digest()

    def number(self, *parts: object) -> int:
        """A 64-bit seed."""
        return int.from_bytes(self.digest(*parts)[:8], "big")

    def derive(self, *parts: object) -> "Key":
        """An unrelated key for one purpose or one conversation."""
        return Key(self.digest(*parts))

    def __repr__(self) -> str:
        return "Key(...)"
