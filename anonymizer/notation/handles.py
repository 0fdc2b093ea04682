"""The signs of email addresses, handles and keys."""

from anonymizer.notation.plain import any_of, compiled, word_set

PROVIDERS = word_set(
    """gmail googlemail yahoo ymail hotmail outlook icloud aol protonmail proton gmx yandex rediffmail zoho
    fastmail btinternet comcast wanadoo libero naver"""
)
_NAMED_AT = any_of(
    "arroba arobase chiocciola apenstaartje apenstaart klammeraffe собака собачка małpa 艾特 アットマーク"
)
_WORD_AT = r"at the rate(?: of)?|at sign|at|ät|et|kwenye|ات|एट(?: द रेट)?"
_WORD_DOT = any_of(
    "dot period point punto punkt ponto punt kropka точка nokta نقطة دوت डॉट titik nukta 点 點 ドット"
)
#: How `@` and `.` are written or said. The patterns read plain text.
AT = rf" ?[\[({{<] ?(?:at?|@|{_NAMED_AT}) ?[\])}}>] ?| ?@ ?|%40| ?{_NAMED_AT} ?| (?:{_WORD_AT}) |[_-]at[_-]"
DOT = rf" ?[\[({{<] ?(?:{_WORD_DOT}|\.) ?[\])}}>] ?| {_WORD_DOT} | ?(?:点|點|ドット) ?|[_-]dot[_-]| \. |\."
SAID_SIGNS = {
    "_": "underscore|under score|guion bajo|tiret bas|unterstrich|underline|подчеркивание",
    "-": "dash|hyphen|minus|guion|tiret|bindestrich|traco|trattino|дефис|тире",
    "+": "plus",
}
#: The start of a key that names its issuer. A surrogate keeps it.
KEY_PREFIX = (
    r"(?:[srp]k[-_](?:live_|test_|proj-|ant-(?:api\d\d-)?)?|gh[pousr]_|github_pat_|glpat-|xox[abeprs]-|xapp-|hf_"
    r"|npm_|pypi-|whsec_|shpat_|dop_v1_|gsk_|AKIA|ASIA|AIza|ya29\.|SG\.|eyJ)"
)
FILE_ENDINGS = frozenset("csv docx gif html jpeg jpg json pdf png svg txt webp xlsx xml yaml yml".split())


def is_opaque(name: str) -> bool:
    """Whether a machine made the name, so that its letters are no words."""
    return len(compiled(r"\d[A-Za-z]").findall(name)) > 2 and not compiled("[a-z]{5}[-_.]").search(name)
