"""Words that a made-up name must not be. Losing an innocent name to this list costs nothing."""

import re

from anonymizer.text import fold

# Compared after `fold`, so other scripts appear in their ASCII form.
_ANYWHERE = """
    arsch asshol bastard bitch bollock boob caralh cazzo chutiy cock coon cunt dick dildo fag fick fotze fuck
    gandon hitler huren jizz kurva kurwa merd mierda mudak nazi negro nigg orospu pedo pendej penis pidor
    piss pizd poop porn pussy rapist retard salop satan scheis semen sex sharmut shit slut stronz tits turd
    twat vagin wank whore blyad blyat khuy goebbels himmler mengele mussolini
"""
_WHOLE = """
    anal anus arse ass balls bich bimbo bum butt cabron chink chuj clit connard cono crap culo cum dago damn
    dumb dupa dyke fanny fart gay gook gypsy hell homo hooker hore horny hure idiot isis jap jerk jew kaffir
    kafir kike kill knob kuk kut kuss lesbo loser lul maricon moron neger negre nigar niger nude osama paki
    pee perv pig pimp polla poo poof porra prick pube puta pute puto puttana queer randi rape scum sik slag
    slave spaz spic stalin suck suka tard tit tranny troia ugly willy wog wop yid
"""
# Best known for one infamous bearer.
_WHOLE += "adolf adolph benito dahmer eichmann epstein goring judas laden lucifer pinochet putin saddam"
_OFFENSIVE = re.compile("|".join(_ANYWHERE.split()) + f"|^(?:{'|'.join(_WHOLE.split())})s?$")


def is_offensive(name: str) -> bool:
    return _OFFENSIVE.search(fold(name)) is not None
