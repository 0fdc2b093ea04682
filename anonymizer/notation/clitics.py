"""The little words that some languages join to a name."""

from anonymizer.notation.plain import compiled

# Arabic and Hebrew put "and", "to", "when" and the like in front, one after another.
_IN_FRONT = "[وف]?[بلك]?|يا|ו?(?:[כמ]?ש)?[בלכמ]?"
_FIRST_LETTERS = "وفبلكيושבלכמ"
# Korean puts particles, honorifics and forms of "to be" behind.
_PLAIN = (
    "이?(?:[가는를랑의도와고요]|에게서?|한테서?|[예에]요|라고요?|라는|하고)"
    "|[이은을과아야]|께서?|입니다|인데요?"
)
KOREAN_PARTICLE = f"(?:[님씨](?:{_PLAIN})?|{_PLAIN})"
_AFTER_CONSONANT, _AFTER_VOWEL = "이은을과아", "가는를와야"


def without_clitics(word: str) -> list[tuple[str, str]]:
    """Each way to read the word as clitics and a name."""
    if word[0] not in _FIRST_LETTERS:
        return []
    sizes = range(1, min(len(word) - 1, 5))
    splits = [(word[:size], word[size:]) for size in sizes if compiled(_IN_FRONT).fullmatch(word[:size])]
    return splits + [(clitic, "ا" + rest) for clitic, rest in splits if clitic[-1] == rest[0] == "ل"]


def with_clitic(name: str, clitic: str) -> str:
    """The Arabic article loses its first letter after "to"."""
    return clitic + (name[1:] if clitic[-1] == "ل" and name.startswith("ال") else name)


def with_particle(name: str, particle: str) -> str:
    """Many have one form after a consonant and another after a vowel."""
    if (ord(name[-1]) - ord("가")) % 28 == 0:
        particle = (particle.removeprefix("이") or particle).replace("에요", "예요")
        pairs = _AFTER_CONSONANT, _AFTER_VOWEL
    else:
        if particle.startswith(("랑", "라", "예", "고", "요")):
            particle = "이" + particle.replace("예", "에")
        pairs = _AFTER_VOWEL, _AFTER_CONSONANT
    return name + (particle.translate(str.maketrans(*pairs)) if len(particle) == 1 else particle)
