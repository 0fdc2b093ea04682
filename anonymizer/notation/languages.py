"""The language of a text in Latin letters. In a French message, Catherine is likelier to be French."""

from anonymizer.notation.plain import plain, spaced, word_set

ENGLISH = ("AU", "CA", "GB", "IE", "NZ", "US")
# Frequent words that are no names, and that few other languages have.
_WORDS = {
    " ".join(ENGLISH): "the and you your is are my this that with for have what please thanks hello name",
    "AR BO CL CO CR CU DO EC ES GT HN MX PE PY SV UY VE": """hola gracias soy llamo nombre usted con una
        los las quiero correo llama señor señora mis tengo hay cuando muy apellido fecha nací nacimiento""",
    "BE FR": """bonjour merci je suis appelle nom vous avec pour une est les des mon moi qui quel quelle
        madame monsieur et aux pas prénom dans naissance née""",
    "AT CH DE": """guten danke ich heiße heisse ist und mit für eine einen mein meine bitte nicht herr
        frau wie das auf sie von zu mir geburtsdatum geburtstag""",
    "BR PT": """olá obrigado obrigada sou chamo meu minha você não uma com senhor senhora quero qual quem
        tenho ao pelo aqui nasci nascimento""",
    "IT": """ciao grazie sono chiamo mio buongiorno che per gli signor signora vorrei cognome della questo chi
        nascita compleanno""",
    "BE NL": """ik mijn heet naam het een niet voor bedankt alstublieft meneer mevrouw graag naar wat zijn
        geboortedatum""",
    "PL": "dzień dobry dziękuję jestem nazywam się proszę czy jest nie mój imię dla",
    "DK NO SE": "hej hei tack takk jag jeg heter hedder och og til inte ikke mitt namn navn",
    "FI": "kiitos olen nimeni minun että mikä kuka onko lähetä",
    "CZ SK": "dobrý děkuji jsem jmenuji prosím jméno ďakujem volám",
    "HU": "köszönöm vagyok nevem hogy egy kérem az nekem",
    "MD RO": "bună mulțumesc sunt numesc numele pentru vreau lui",
    "TR": "merhaba teşekkürler teşekkür benim adım için bir lütfen nasıl ile hanım var eşim gönder",
    "ID MY": "saya nama terima kasih yang untuk dengan tolong kak ini itu apa kirim dari lahir",
    "KE TZ": "habari asante naitwa jina langu yangu wangu mimi kwa tafadhali karibu tuma nini kuzaliwa",
    "VN": "tôi của không gửi được chào",
    "IN NP PK": "mera meri mere naam hain aap kya nahi mujhe karo kripya hoon",
}
_LANGUAGES = [(tuple(countries.split()), word_set(words)) for countries, words in _WORDS.items()]
_FOREIGN = frozenset().union(*(words for countries, words in _LANGUAGES if countries != ENGLISH))


def speakers_of(text: str) -> tuple[tuple[str, ...], int]:
    """The countries of the language that `text` has most words of, and by how many it leads."""
    found = spaced(plain(text)).split()
    if _FOREIGN.isdisjoint(found):
        return ENGLISH, 0
    counts = ((len(words.intersection(found)), countries) for countries, words in _LANGUAGES)
    *_, (next_most, _), (most, best) = sorted(counts)
    return best, most - next_most
