"""The little words that some languages join to a name."""

#: Arabic and Hebrew put "and", "to", "with" and the like in front, each as one letter.
CLITICS = "ولبفكולבמש"
# Korean puts particles, honorifics and forms of "to be" behind.
_PLAIN = (
    "이?(?:[가는를랑의도와고요]|에게서?|한테서?|[예에]요|라고요?|라는|하고)"
    "|[이은을과아야]|께서?|입니다|인데요?"
)
KOREAN_PARTICLE = f"(?:[님씨](?:{_PLAIN})?|{_PLAIN})"
_AFTER_CONSONANT, _AFTER_VOWEL = "이은을과아", "가는를와야"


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
