"""Surrogates that must fit the text around them."""

from collections import Counter

import pytest
import regex

from anonymizer import Anonymizer
from anonymizer.detect.base_forms import base_form
from anonymizer.models.lexicon import shipped_lexicon
from anonymizer.models.writing import writings_for
from anonymizer.replace.names.endings import case_ending, inflect

ANON = Anonymizer("test")


def surrogates(text, count=40):
    results = (ANON.anonymize(text, conversation_id=str(number)) for number in range(count))
    return [result.replacements[0].surrogate for result in results]


@pytest.mark.parametrize(
    ("text", "charset"),
    [
        ("您好，我叫王秀英，请帮我查一下订单", "gb2312"),
        ("您好，我叫王秀英，請幫我查一下訂單", "big5"),
        ("您好，我叫林志明，请问怎么退款", "gb2312"),
        ("Здравствуйте, это Оксана Шевченко, вы мне писали", "koi8_r"),
        ("Меня зовут Климент Александрийский", "koi8_r"),
        ("مرحبا، اسمي مريم وأريد إلغاء الحجز", "iso8859_6"),
    ],
)
def test_a_surrogate_is_written_as_its_text_is(text, charset):
    assert b"?" not in "".join(surrogates(text)).encode(charset, "replace")


@pytest.mark.parametrize(
    ("text", "script", "country"),
    [
        ("請幫我", "Han", "TW"),
        ("王秀英", "Han", "CN"),
        ("山田です", "Han", "JP"),
        ("Він знає", "Cyrillic", "UA"),
        ("Здраво, ја сам", "Cyrillic", "RS"),
        ("سلام، من علی هستم", "Arabic", "IR"),
    ],
)
def test_a_text_shows_how_its_script_is_written(text, script, country):
    assert country in writings_for(text, script)[0][1].countries


@pytest.mark.parametrize(
    ("word", "base"),
    [
        ("Анатолия", "Анатолий"),
        ("ольгу", "ольга"),
        ("Джеймсом", "Джеймс"),
        ("Γιώργο", "Γιώργος"),
        ("sarahs", "sarah"),
        ("Liisalle", "Liisa"),
        ("لأحمد", "أحمد"),
        ("김민지입니다", "김민지"),
        ("박상철의", "박상철"),
        ("지욱이한테", "지욱"),
        *((name, None) for name in ("Валентина", "Петрова", "Williams", "Lucas", "김하은", "수아", "Ольга")),
    ],
)
def test_base_forms(word, base):
    assert base_form(word, shipped_lexicon()) == base


@pytest.mark.parametrize(
    ("variant", "part", "name", "expected"),
    [
        ("Анне", "Анна", "Ольга", "Ольге"),
        ("Ивану", "Иван", "Сергей", "Сергею"),
        ("Сергея", "Сергей", "Олег", "Олега"),
        ("Janowi", "Jan", "Piotr", "Piotrowi"),
        ("Mattille", "Matti", "Pekka", "Pekalle"),
        ("Johnny", "John", "Peter", "Peter"),
        ("Анне", "Анна", "Мария", "Марии"),
        ("Анны", "Анна", "Ольга", "Ольги"),
        ("Марии", "Мария", "Елена", "Елены"),
        ("Хорнером", "Хорнер", "Жуков", "Жуковым"),
        ("Νίκου", "Νίκος", "Γιάννης", "Γιάννη"),
        ("Νίκο", "Νίκος", "Παύλος", "Παύλο"),
        ("Sarahs", "Sarah", "Agnes", "Agnes"),
        ("لأحمد", "أحمد", "خالد", "لخالد"),
        ("준호예요", "준호", "상훈", "상훈이에요"),
        ("민수는", "민수", "도윤", "도윤은"),
        ("지욱이한테", "지욱", "현우", "현우한테"),
    ],
)
def test_an_ending_adapts_to_the_surrogate(variant, part, name, expected):
    assert inflect(name, case_ending(variant, part)) == expected


@pytest.mark.parametrize(
    ("text", "shape"),
    [
        ("позвони Анатолию завтра", r"\w+[ую]"),
        ("make sure i go to sarahs birthday party", r"\w+s"),
        ("박상철의 생일이 언제야", r"\w{2,4}의"),
    ],
)
def test_a_name_met_only_inflected_keeps_its_ending(text, shape):
    assert all(regex.fullmatch(shape, name) for name in surrogates(text, 10))


def test_an_inflected_name_and_its_base_form_are_one_person():
    chat = ANON.conversation("inflected")
    dative = chat.anonymize("позвони Анатолию завтра").replacements[0].surrogate
    nominative = chat.anonymize("Анатолий не отвечает").replacements[0].surrogate
    assert dative[:-1].startswith(nominative[:-1])
    assert chat.restore(f"{nominative} перезвонит") == "Анатолий перезвонит"


def test_a_korean_particle_does_not_change_the_person():
    turns = [{"text": "제 이름은 박상철 입니다"}, {"text": "박상철의 생일이 언제야"}]
    first, second = (result.replacements[0].surrogate for result in ANON.anonymize_conversation(turns))
    assert second == first + "의"


def test_a_sentence_without_kana_counts_against_japan():
    misfits = {
        writing.countries[0]: count for count, writing in writings_for("李登輝昨日訪問東京大學", "Han")
    }
    assert misfits["JP"] > misfits["TW"] == 0


@pytest.mark.parametrize(
    ("text", "country"),
    [("Bonjour, je suis Catherine", "FR"), ("Hola, me llamo Laura", "ES"), ("Danke, ich bin Laura", "DE")],
)
def test_the_language_around_a_name_weighs_on_its_origin(text, country):
    def share(names):
        return sum(guess[country] for guess in ANON.predict_origin(names))

    assert share(surrogates(text)) > share(surrogates(f"Hello, my name is {text.split()[-1]}"))


def test_the_language_does_not_overrule_a_name():
    guesses = ANON.predict_origin(surrogates("Bonjour, je suis Hiroshi Tanaka", 10), top=1)
    assert sum("JP" in guess for guess in guesses) >= 8


def test_a_name_that_is_an_english_word_gets_an_english_one():
    guesses = ANON.predict_origin(surrogates("my name is Destiny", 10), top=1)
    assert not any("TR" in guess for guess in guesses)


def test_middle_initials_vary():
    initials = Counter(name.split()[1] for name in surrogates("I am Richard Y. Stallings", 60))
    assert max(initials.values()) < 20
    assert "Y." not in initials


def test_a_name_given_with_a_korean_copula_is_known_afterwards():
    turns = [{"text": "안녕하세요 김민지입니다"}, {"text": "민지님 안녕하세요"}]
    first, second = (result.text for result in ANON.anonymize_conversation(turns))
    assert "민지" not in first + second
    assert first.endswith(second.partition("님")[0] + "입니다")


@pytest.mark.parametrize("spelling", ["O-K-O, then N-J-O", "A M A R A O K O N J O"])
def test_letters_spelled_in_pieces_or_run_together_follow_the_surrogate(spelling):
    turns = [{"text": text} for text in ("I'm Amara Okonjo", "Could you spell it?", spelling)]
    first, _, last = ANON.anonymize_conversation(turns)
    given, family = first.replacements[0].surrogate.upper().split()
    letters = [regex.sub(r"\W", "", each.surrogate) for each in last.replacements]
    assert letters == ([family[:3], family[3:] or family[-1]] if "-" in spelling else [given + family])
