"""What one turn or field reveals is caught in the others."""

from itertools import product

import pytest

from anonymizer import Anonymizer, Message
from anonymizer.text import fold

MASKING = Anonymizer("k", {"mode": "mask"})
SWAPPING = Anonymizer("k")


def masked(text, name, prose=False):
    """Without the tagger, only knowing the name can find it."""
    return MASKING.anonymize_conversation([Message(text, prose=prose)], known={"PERSON": name})[0].text


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Søren Østergård", "ask OSTERGARD or soeren", "ask **** or ****"),
        ("Jörg Müller", "mueller's file", "****'s file"),
        ("Ольга Верещагина", "письмо Ольге и Верещагиной", "письмо **** и ****"),
        ("Ольга Верещагина", "from olga", "from ****"),
        ("Özgür Kaya", "özgürden geldi", "**** geldi"),
        ("سهيلة", "رسالة لسهيلة", "رسالة ****"),
        ("欧阳雪岚", "请问雪岚在吗", "请问****在吗"),
        ("李建国", "建国的微信", "****的微信"),
        ("张成功", "支付成功", "支付成功"),
        ("Ayşe Demir", "ayşe_fatura", "****_fatura"),
        ("Γιάννης", "Γιάννης", "****"),
        ("Grant", "Grant", "****"),
        ("Grant", "grant", "grant"),
        ("Coach Miller", "Coach", "Coach"),
        ("김민준", "민준이 왔어요", "**** 왔어요"),
        ("Elizabeth Harrowgate", "tell lizzie", "tell ****"),
        ("Elizabeth Harrowgate", "it is harrowgtae", "it is ****"),
        ("Elizabeth Harrowgate", "see eharrowgate_cv.pdf", "see ****_cv.pdf"),
        ("Tom Lee", "tommm, see tlee.pdf", "****, see ****.pdf"),
        ("Szczepanik", "starts with s-z-c-z", "starts with ****"),
        ("Will Young", "will_young.png", "****_****.png"),
        ("Maartje van der Zwaluw", "the van is here", "the van is here"),
        ("Mark Stone", "the market is open", "the market is open"),
    ],
)
def test_forms_of_a_known_name(name, text, expected):
    assert masked(text, name) == expected


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Will", "Will the clinic see him?", "Will the clinic see him?"),
        ("Will", "I will bring Will along", "I will bring **** along"),
        ("Tim", "thanks, Time to go", "thanks, Time to go"),
        ("张成功", "成功说他明天来", "****说他明天来"),
        ("Hope", "i hope that is fine", "i hope that is fine"),
        ("Grace", "is there a grace period for the payment", "is there a grace period for the payment"),
    ],
)
def test_an_everyday_word_is_a_name_only_where_it_is_used_as_one(name, text, expected):
    assert masked(text, name, prose=True) == expected


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        ("Hope", "****"),
        ("Nakamura, Beatriz", "****, ****"),
        ("takumi_h", "****"),
        ("Ann Lee <ann@gmail.com>", "**** <****>"),
        ("Helpdesk", "Helpdesk"),
    ],
)
def test_a_field_that_holds_a_person(value, expected):
    assert MASKING.anonymize_conversation([Message(value, label="PERSON", turn=False)])[0].text == expected


def test_spelled_letters_file_names_and_emails_carry_the_surrogate():
    texts = ["My surname is Szczepanik.", "S-Z-C-Z-E-P-A-N-I-K", "szczepanik-cv.pdf", "szczepanik@gmail.com"]
    results = SWAPPING.anonymize_conversation([Message(text) for text in texts])
    name, spelled, file, email = (result.replacements[0].surrogate for result in results)
    assert spelled == "-".join(filter(str.isalpha, name)).upper()
    assert file == name.lower()
    assert fold(email.partition("@")[0]) == fold(name)


@pytest.mark.parametrize(
    "spelling",
    [
        "K as in kilo, A as in apple, C for cat, P, E and R",
        "k for king a for ant c for cat p e r",
        "K AS IN KILO, A AS IN APPLE, C FOR CAT, P, E AND R",
        "K wie Kaufmann, A, C, P, E, R",
    ],
)
def test_letters_spelled_with_words_carry_the_surrogate(spelling):
    first, second = SWAPPING.anonymize_conversation([Message("I'm Kacper"), Message(f"yes, {spelling}. ok?")])
    name, [spelled] = first.replacements[0].surrogate, second.replacements
    assert (spelled.start, spelled.end) == (5, 5 + len(spelling))
    assert "".join(item[0] for item in spelled.surrogate.split(", ")).lower() == name.lower()


@pytest.mark.parametrize(
    ("text", "dot"),
    [("I am Søren Østergård, s.ostergard@example.org", "."), ("I am John Doe, jdoe@example.org", "")],
)
def test_an_initial_in_an_email_follows_the_surrogate(text, dot):
    name, email = SWAPPING.anonymize(text).replacements
    given, family = map(fold, name.surrogate.split())
    assert email.surrogate.startswith(f"{given[0]}{dot}{family}@")


def test_the_spelled_start_of_a_name_is_found_however_many_came_since():
    others = ["Bo" + "".join(letters) for letters in product("dfgklmn", "aeiou", "dfgklmn")]
    assert masked("starts with s-z-c-z", ["Szczepanik", *others]) == "starts with ****"


def test_letters_that_spell_no_name_stay():
    assert masked("press a for accounts, b for billing, c for cards", "Kacper", prose=True).count("*") == 0


def test_a_name_stays_a_name_beside_its_handle():
    (result,) = SWAPPING.anonymize_conversation(
        [Message("ask Zoë Adeyemi")], known={"USERNAME": "zoe_adeyemi"}
    )
    assert [replacement.label for replacement in result.replacements] == ["PERSON"]


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Priya Sharma", "see PriyaSharmaResume.docx", "see ****Resume.docx"),
        ("Sarah", "see SarahMillerContract.pdf", "see ****Contract.pdf"),
        ("Mark Price", "MarkAsRead and unitPrice", "MarkAsRead and unitPrice"),
        ("OrderBot", "Your Order is on its way", "Your Order is on its way"),
        ("PriyaSharma", "ask sharma", "ask ****"),
    ],
)
def test_names_joined_by_capitals(name, text, expected):
    assert masked(text, name) == expected


def test_a_joined_name_gets_the_surrogates_of_its_parts_and_is_restored():
    chat = SWAPPING.conversation("joined")
    name = chat.anonymize("I'm Priya Sharma").replacements[0].surrogate.replace(" ", "")
    assert chat.anonymize("see PriyaSharmaResume.pdf").text == f"see {name}Resume.pdf"
    assert chat.restore(f"open {name}Resume.pdf") == "open PriyaSharmaResume.pdf"


def test_a_name_with_an_inner_capital_is_one_name():
    result = SWAPPING.anonymize("my name is XiaoMing Wang, or just Xiaoming")
    full, short = (each.surrogate for each in result.replacements)
    assert full.split()[0] == short


def test_a_month_that_is_a_known_name_stays_in_a_date():
    text = "My appointment is on April 15. Ask April"
    assert masked(text, "April", prose=True) == "My appointment is on April 15. Ask ****"


@pytest.mark.parametrize("name", ["Jones", "Whitfield"])
@pytest.mark.parametrize("conversation", "abcdefghijkl")
def test_a_family_keeps_a_right_plural(name, conversation):
    plural = name + ("es" if name.endswith("s") else "s")
    text = f"Mr {name} here. The {plural} are coming"
    one, many = (each.surrogate for each in SWAPPING.anonymize(text, conversation).replacements)
    assert many == one + ("es" if one.endswith(("s", "sh", "ch", "x", "z")) else "s")


def test_a_plural_alone_stays_a_plural():
    assert SWAPPING.anonymize("we had dinner with the Hendersons").text.endswith("s")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("주민번호 850217-2074318", "주민번호 ****"),
        ("ผมชื่อสมชาย ใจดี เบอร์ 081-234-5678", "ผมชื่อ**** เบอร์ ****"),
        ("nice :joy: says Priya", "nice :joy: says ****"),
        ("https://example.com/users/235323.json", "https://example.com/users/****.json"),
    ],
)
def test_cues_and_markup_are_no_names(text, expected):
    assert MASKING.anonymize(text).text == expected
