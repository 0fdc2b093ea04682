"""National and bank numbers that have a shape or a checksum. Detection and surrogates share the table."""

from importlib import import_module
from typing import NamedTuple

from anonymizer.notation.plain import compiled


class Scheme(NamedTuple):
    #: A pattern for the number in plain text.
    shape: str
    #: The python-stdnum module that validates it, if it has a checksum.
    module: str | None = None
    #: How a surrogate starts, one sign for each letter or digit: `=` stays, `?` is drawn, `m` and `d` make a
    #: valid month and day, and anything else is written as it stands.
    layout: str = ""
    #: Whether the shape alone, whatever its checksum, is too unusual to be anything else.
    telling: bool = False


SCHEMES = (
    # Area 9xx with a group below 50 is issued neither as a social security nor as a taxpayer number.
    Scheme(r"\d{3}-\d\d-\d{4}|\d{3} \d\d \d{4}|\d{3}\.\d\d\.\d{4}", None, "9??1", telling=True),
    # UK National Insurance; no number starts with Q.
    Scheme(
        r"(?!(?:is|in|at|to|on|or|of|no|me|de|le|au|al|el|op) )[a-z]{2}(?:[ -]?\d\d){3}[ -]?[a-d]",
        None,
        "q???????=",
        True,
    ),
    Scheme(r"\d\d\.?\d{3}\.?\d{3}[ -]?[a-z]", "es.dni"),
    Scheme(r"[xyz]-?\d{7}-?[a-z]", "es.nie", "=", telling=True),
    Scheme(r"\d{3}\.\d{3}\.\d{3}-\d\d", "br.cpf", telling=True),
    Scheme(r"\d\d\.\d{3}\.\d{3}/\d{4}-\d\d", "br.cnpj", telling=True),
    Scheme(r"\d\d?\.?\d{3}\.?\d{3}-[\dk]", "cl.rut"),
    Scheme(r"[23]\d-\d{8}-\d", "ar.cuit", "==", telling=True),
    Scheme(
        r"[a-z]{3} ?[a-z]{3} ?\d\d[a-ehlmpr-t]\d\d ?[a-z]\d{3}[a-z]", "it.codicefiscale", "????????=dd", True
    ),
    Scheme(r"[a-z]{4}\d{6}[hm][a-z]{5}[a-z\d]\d", "mx.curp", "??????mmdd===", telling=True),
    Scheme(r"[a-z]{4}\d\d[01]\d[0-3]\d[a-z\d]{3}", "mx.rfc", "??????mmdd"),
    Scheme(r"[a-z]{3}[abcfghjlpt][a-z]\d{4}[a-z]", "in_.pan", "???=", telling=True),
    Scheme(r"[1-8]\d{5}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dx]", "cn.ric", "=========?mmdd", telling=True),
    Scheme(r"[12] ?\d\d ?[01]\d ?\d[\dab] ?\d{3} ?\d{3} ?\d\d", "fr.nir", "=??mm"),
    Scheme(r"756\.?\d{4}\.?\d{4}\.?\d\d", "ch.ssn", "==="),
    Scheme(r"\d\d[01]\d[0-3]\d-[1-4]\d{6}", "kr.rrn", "=?mmdd==", telling=True),
    Scheme(r"(?:19|20)\d\d[01]\d[0-3]\d-\d{4}", "se.personnummer", "===?mmdd"),
    Scheme(r"\d\d[01]\d[0-3]\d-\d{4}", "se.personnummer", "??mmdd"),
    Scheme(r"[0-3]\d[01]\d{3}[-a]\d{3}[\da-y]", "fi.hetu", "ddmm"),
    Scheme(r"\d\d\.[01]\d\.[0-3]\d-\d{3}\.\d\d", "be.nn", "??mmdd", telling=True),
    Scheme(r"\d\d[0156]\d[0-3]\d/\d{3,4}", "cz.rc", "??mmdd", telling=True),
    Scheme(r"[0-3]\d[01]\d{3}-\d{4}", "dk.cpr", "ddmm=?="),
    Scheme(r"\d\d[01]\d[0-3]\d-\d\d-\d{4}", "my.nric", "??mmdd==", telling=True),
    Scheme(r"\d[ -]\d{4}[ -]\d{5}[ -]\d\d[ -]\d", "th.pin", "=", telling=True),
    Scheme(r"\d{7}[a-w][ahw]?", "ie.pps"),
    Scheme(r"\d\d ?[0-3]\d[01]\d{3} ?[a-z] ?\d{3}", None, telling=True),  # German pension insurance
    Scheme(r"[stfgm]\d{7}[a-z]", None, "=", telling=True),  # Singapore
    Scheme(r"[a-z]{1,2}\d{6}\([\da]\)", None, telling=True),  # Hong Kong
    Scheme(r"[a-z9]{5}\d[0156]\d[0-3]\d\d[a-z9]{2}\d[a-z]{2}", None, telling=True),  # UK driving licence
    Scheme(r"\d{5}-\d{7}-\d", None, telling=True),  # Pakistan
    Scheme(r"784-\d{4}-\d{7}-\d", "luhn", "======", telling=True),  # United Arab Emirates
    Scheme(r"\d{3}-\d{3}-\d{3}[ -]\d\d", None, telling=True),  # Russian pension insurance
    Scheme(r"1z[a-z\d]{6}\d{10}", None, "==", telling=True),  # UPS parcel
    Scheme(r"[a-z]{2}\d{9}[a-z]{2}", None, telling=True),  # Registered post
    Scheme(r"(?:[\da-f]{2}:){5}[\da-f]{2}", None, "02", telling=True),  # MAC address; 02 belongs to no maker
    Scheme(r"0x[\da-f]{40}", None, "==", telling=True),  # Ethereum wallet
    Scheme(r"bc1[a-z\d]{25,60}", None, "===", telling=True),  # Bitcoin wallet
    Scheme(r"[1-9]\d{10}", "tr.tckimlik"),
    Scheme(r"\d{11}", "br.cpf"),
    Scheme(r"\d\d[0-3]\d[0-3]\d{6}", "pl.pesel", "??mmdd"),
    Scheme(r"\d\d ?\d{3} ?\d{3} ?\d{3}", "de.idnr"),
    Scheme(r"[2-9]\d{3}[ -]?\d{4}[ -]?\d{4}", "in_.aadhaar"),
    Scheme(r"\d{12}", "ru.inn"),
    Scheme(r"\d\d[01]\d[0-3]\d ?\d{4} ?[01]\d ?\d", "za.idnr", "??mmdd????=="),
)
#: One number in ten passes these, so they do not show that it is an id. Its surrogate still passes them.
WEAK_SCHEMES = (
    Scheme(r"\d{3}[ -]?\d{3}[ -]?\d{4}", "gb.nhs", "999"),  # 999 is kept for tests.
    Scheme(r"\d{9}", "nl.bsn"),
    Scheme(r"\d{9}", "us.rtn"),
    Scheme(r"[1256]\d\d[01]\d[0-3]\d{7}", "ro.cnp", "==?mmdd=="),
    Scheme(r"[0-3]\d[01]\d{3} ?\d{5}", "no.fodselsnummer", "ddmm=?="),
    Scheme(r"\d\d[0145]\d[0-3]\d{5}", "bg.egn", "??mmdd"),
    Scheme(r"\d{11}", "hr.oib"),
    Scheme(r"\d{13}", "th.pin", "="),
    Scheme(r"\d{4}[ -]?\d{4}[ -]?\d{4}", "jp.in_"),
    Scheme(r"\d{3}[ -]?\d{3}[ -]?\d{3}|\d{15}", "luhn"),  # Canadian social insurance, IMEI
)


def is_valid(scheme: Scheme, value: str) -> bool:
    if scheme.module is None:
        return True
    if scheme.module == "luhn":
        return passes_luhn("".join(filter(str.isdigit, value)))
    try:
        return bool(import_module(f"stdnum.{scheme.module}").is_valid(value.upper()))
    except (ModuleNotFoundError, KeyError):  # An older stdnum lacks a country, or its table lacks a district.
        return False


def scheme_of(low: str, schemes: tuple[Scheme, ...] = SCHEMES) -> Scheme | None:
    """The first scheme that a plain value fits."""
    fitting = (scheme for scheme in schemes if compiled(scheme.shape).fullmatch(low))
    return next((scheme for scheme in fitting if scheme.telling or is_valid(scheme, low)), None)


def passes_luhn(digits: str) -> bool:
    from stdnum import luhn

    return bool(luhn.is_valid(digits))


def iban_check_digits(country: str, account: str) -> str:
    from stdnum import iban

    return str(iban.calc_check_digits(f"{country}00{account}"))
