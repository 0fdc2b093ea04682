"""The particles that Korean joins to a name."""

PARTICLE = "이?(?:[가는를랑의도와]|에게서?|한테서?)|[이은을과아야께]"
_AFTER_CONSONANT, _AFTER_VOWEL = "이은을과아", "가는를와야"


def with_particle(name: str, particle: str) -> str:
    """Many have one form after a consonant and another after a vowel."""
    if (ord(name[-1]) - ord("가")) % 28 == 0:
        particle = particle.removeprefix("이") or particle
        return name + particle.translate(str.maketrans(_AFTER_CONSONANT, _AFTER_VOWEL))
    if len(particle) == 1:
        particle = particle.translate(str.maketrans(_AFTER_VOWEL, _AFTER_CONSONANT)).replace("랑", "이랑")
    return name + particle
