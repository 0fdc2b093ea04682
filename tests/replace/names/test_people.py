import pickle

import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from anonymizer.keys import Key
from anonymizer.models.name_features import script_of
from anonymizer.records import Mention
from anonymizer.replace.names import NameSource, People
from anonymizer.replace.names.choice import is_near
from anonymizer.replace.names.cues import cue_before
from anonymizer.replace.names.endings import Ending, inflect
from anonymizer.replace.names.kana import TO_KATAKANA, with_native_names
from anonymizer.settings import Settings
from anonymizer.text import fold

KEY = Key.resolve("test")
SOURCE = NameSource(KEY, Settings())


def meet(*mentions, source=SOURCE, conversation="c"):
    people = People(source, KEY.derive(conversation))
    people.meet(list(map(Mention, mentions)))
    return people


def swap(*mentions, **options):
    people = meet(*mentions, **options)
    return [people.surrogate(mention)[0] for mention in mentions]


def test_mentions_follow_the_full_name_part_by_part():
    full, *others = swap("Amara Okonjo", "amara", "AMARA OKONJO", "OKONJO, Amara", "A. Okonjo", "Okonjo's")
    first, last = full.split()
    assert others == [
        first.lower(),
        full.upper(),
        f"{last.upper()}, {first}",
        f"{first[0]}. {last}",
        f"{last}'s",
    ]


def test_no_surrogate_is_built_on_another_real_name():
    surrogates = [swap("Søren Hans Peter Østergård", "Eriksen", conversation=n) for n in range(100)]
    assert not regex.findall(
        r"\b(?:soren|hans|peter)", " ".join(fold(w) for s in surrogates for w in " ".join(s).split())
    )


def test_a_greek_surname_has_one_accent():
    assert inflect("Γρεκόπουλος", Ending("πουλος", "πούλου")) == "Γρεκοπούλου"
    assert inflect("Δαμανάκης", Ending("πουλος", "πούλου")) == "Δαμανακοπούλου"


def test_a_family_shares_its_surname_and_stays_apart():
    people = meet("Ilse Kamara", "Tom Kamara", "Ilse", "T. Kamara", "B. Kamara")
    ilse, tom = (people.surrogate(name)[0].split() for name in ("Ilse Kamara", "Tom Kamara"))
    assert ilse[1] == tom[1]
    assert ilse[0] != tom[0]
    assert people.person_key("Ilse") == people.person_key("Ilse Kamara") != people.person_key("Tom Kamara")
    assert people.person_key("T. Kamara") == people.person_key("Tom Kamara") != people.person_key("B. Kamara")


@pytest.mark.parametrize(
    ("mention", "shape"),
    [
        ("Dr. Maartje van der Zwaluw", r"Dr\. \p{Lu}\S+ van der \p{Lu}\S+"),
        ("Cornelius T. O'Halloran-Pike Jr.", r"\S+ [^T]\. O'\w+-\w+ Jr\."),
        ("jean-pierre dubois", r"\p{Ll}+-\p{Ll}+ \p{Ll}+"),
        ("Omar al-Rashid", r"\S+ al-\S+"),
        ("Nguyễn Thị Hạnh", r"\S+ Thị \S+"),
        ("Tanaka-san", r"(?!Tanaka)\S+-san"),
        ("Mehmet Bey", r"\S+ Bey"),
        ("Saddiq Bey", r"\S+ (?!Bey)\S+"),
        ("rakesh bhaiya", r"\S+ bhaiya"),
        ("Anjali ji", r"\S+ ji"),
        ("Wang Ji", r"\S+ (?!Ji$)\S+"),
        ("Prof. Dr. Jörg Müller Jr. MD", r"Prof\. Dr\. \S+ \S+ Jr\. MD"),
        ("Van den Berg", r"Van den \S+"),
        ("anh Dũng", r"anh \S+"),
        ("Coach Miller", r"Coach \S+"),
        ("Ana Pastor", r"\S+ (?!Pastor)\S+"),
        ("Siobhán Ní Bhriain", r"\S+ Ní \S+"),
        ("Ravi s/o Kumar", r"\S+ s/o \S+"),
        ("juan dela cruz", r"\S+ dela \S+"),
        ("田中さん", r"\p{Han}+さん"),
        ("Людовик XIV", r"\S+ XIV"),
        ("Jinping XI", r"\S+ (?!XI$)\S+"),
        ("민지 씨한테", r"\S+ 씨한테"),
        ("王先生", r"[^王]+先生"),
        ("Анна Сергеевна Иванова", r"\S+ \S+[ое]вна \S+ова"),
    ],
)
def test_structure_is_kept(mention, shape):
    [surrogate] = swap(mention)
    assert regex.fullmatch(shape, surrogate)


@pytest.mark.parametrize(
    "mention", ["Le Van An", "Ben Smith", "Van Morrison", "Al Green", "Do", "Miss", "Anh Tran", "Dela Agbo"]
)
def test_a_name_that_looks_like_a_particle_is_replaced(mention):
    assert swap(mention)[0].split()[0] != mention.split()[0]


@pytest.mark.parametrize(
    ("man", "woman", "his", "hers"),
    [
        ("Jan Kowalski", "Anna Kowalska", "ski", "ska"),
        ("Sergei Ivanov", "Olga Ivanova", "ov", "ova"),
        ("Иван Петров", "Ольга Петрова", "ов", "ова"),
    ],
)
def test_gendered_endings_stay_on_one_stem(man, woman, his, hers):
    husband, wife = (name.split()[1] for name in swap(man, woman))
    assert husband.endswith(his)
    assert wife == husband.removesuffix(his) + hers


@pytest.mark.parametrize(
    ("full", "short"), [("William", "Bill"), ("Alejandro", "Ale"), ("Elizabeth", "Beth")]
)
def test_a_short_form_gets_a_short_form_of_the_surrogate(full, short):
    pairs = [swap(full, short, conversation=number) for number in range(20)]
    assert all(fold(one) != fold(other) for one, other in pairs)
    assert sum(one[0] == other[0] and len(one) > len(other) for one, other in pairs) >= 12


def test_a_japanese_name_in_katakana_gets_a_japanese_one():
    katakana, hiragana = swap("ハセガワ ユウコ", "ゆうこ")
    assert regex.fullmatch(r"\p{Katakana}+ \p{Katakana}+", katakana)
    assert katakana.split()[1] == hiragana.translate(TO_KATAKANA) != hiragana
    surnames = [swap("タナカ ケンジ", conversation=n)[0].split()[0] for n in range(20)]
    assert sum(with_native_names(name) != name for name in surnames) >= 12
    assert with_native_names("ジョン スミス") == "ジョン スミス"


def test_czech_feminine_surnames_follow_in_either_order():
    for names in (["Petr Svoboda", "Jana Svobodová"], ["Jana Svobodová", "Petr Svoboda"]):
        people = meet()
        surnames = {name[0]: people.surrogate(name)[0].split()[1] for name in names}
        assert surnames["J"].endswith("ová")
        assert fold(surnames["J"])[:2] == fold(surnames["P"])[:2]


@pytest.mark.parametrize(
    "name",
    [
        "Зинаида",
        "سهيلة",
        "欧阳雪岚",
        "김민준",
        "Γιώργος",
        "שרה",
        "प्रिया",
        "สมชาย",
        "さくら",
        "マイケル",
        "Գոհար",
    ],
)
def test_script_is_kept(name):
    [surrogate] = swap(name)
    assert surrogate != name
    assert script_of(surrogate) == script_of(name)


def test_unspaced_names_are_followed_part_by_part():
    full, first, title = swap("王小明", "小明", "王先生")
    assert full == title.removesuffix("先生") + first


def test_origin_and_gender_are_kept():
    names = [swap("Yumiko Takahashi", conversation=number)[0] for number in range(20)]
    readings = [(SOURCE.reading(name), SOURCE.reading(name.split()[0])) for name in names]
    assert sum(full.country @ SOURCE.places(("JP",)) > 0.5 for full, _ in readings) >= 18
    assert sum(first.female @ full.country > 0 for full, first in readings) >= 18
    assert len(set(names)) > 15


def test_a_crowd_never_merges_and_takes_no_real_name():
    names = sorted(set(SOURCE.generator.generate("GB", gender="m", count=400, seed=0)))
    real = set(map(fold, names))
    surrogates = set(map(fold, swap(*names)))
    assert len(surrogates) == len(real)
    assert not surrogates & real


def test_live_surrogates_never_change_and_an_early_initial_still_fits():
    people = meet("J. Okonjo")
    early = people.surrogate("J. Okonjo")[0]
    people.meet([Mention("Joseph Okonjo")])
    first, last = people.surrogate("Joseph Okonjo")[0].split()
    assert early == people.surrogate("J. Okonjo")[0] == f"{first[0]}. {last}"


def test_aliases_parts_and_pairs():
    people = meet("Robert Müller", "Иван")
    people.alias("Bob", "Robert")
    people.alias("Ивану", "Иван")
    first, last = people.surrogate("Robert Müller")[0].split()
    assert people.part("bob") == first.lower()
    assert people.part("muller") == fold(last)
    assert people.part("Ивану")[-1] in "ую"
    assert people.part("ivan") == fold(people.part("Иван"))
    assert {(first, "Robert"), (last, "Müller")} <= set(people.pairs())


def test_results_do_not_depend_on_what_the_source_has_seen():
    fresh = pickle.loads(pickle.dumps(SOURCE))
    SOURCE.prepare(["Priya Raman", "Anna Berg", "Omar Haddad"])
    assert swap("Priya Raman", source=fresh) == swap("Priya Raman")


def test_dataset_scope_gives_a_part_one_surrogate_in_any_company():
    source = NameSource(KEY, Settings(scope="dataset"))
    one, other, alone = (
        swap(name, source=source)[0] for name in ("Andrea Rossi", "Andrea Schmidt", "andrea")
    )
    assert one.split()[0].lower() == other.split()[0].lower() == alone


def test_random_origin_hides_origin_and_particles():
    source = NameSource(KEY, Settings(origin="random"))
    results = [meet(source=source, conversation=n).surrogate("Yumiko van Takahashi") for n in range(12)]
    assert {country for _, country in results} == {None}
    assert all(len(name.split()) == 2 for name, _ in results)
    assert sum(SOURCE.share_of(name, ("JP",)) > 0.5 for name, _ in results) < 4


@settings(derandomize=True, max_examples=120, deadline=None)
@given(st.lists(st.text(max_size=12) | st.text("aJß.-' ,王İ7ова", max_size=8), min_size=1, max_size=3))
def test_any_mention_is_changed(mentions):
    assert all(new != old for new, old in zip(swap(*mentions), mentions, strict=True))


@pytest.mark.parametrize(
    ("before", "gender"),
    [("ask Mrs. ", "f"), ("my son ", "m"), ("my daughter's name is ", "f"), ("he is my son. ", ""), ("", "")],
)
def test_cues(before, gender):
    assert cue_before(before).gender == gender


def test_czech_feminine_forms():
    assert [inflect(name, Ending("", "ová")) for name in ("Hájek", "Kučera")] == ["Hájková", "Kučerová"]


def test_near_spellings():
    assert is_near("Catherine", "Kathérine")
    assert is_near("Joanna", "Anna")
    assert not is_near("Petrov", "Ivanov", "ov")


@pytest.mark.parametrize(
    ("name", "countries"),
    [("García", {"ES", "MX"}), ("Michael Johnson", {"US", "GB"}), ("Kwame", {"GH"}), ("Mehmet", {"TR"})],
)
def test_a_shared_name_goes_to_where_most_of_its_bearers_live(name, countries):
    assert meet(name).surrogate(name)[1] in countries


def test_a_surrogate_has_a_hyphen_only_where_the_name_has():
    surrogates = [swap("Khaled Khoja", "Minjun Park", conversation=n) for n in range(60)]
    assert "-" not in str(surrogates)


def test_chinese_surrogates_keep_to_simplified_characters():
    surrogates = "".join(swap("张晓丽", "刘伟", "王小明", conversation=n)[n % 3] for n in range(80))
    assert b"?" not in surrogates.encode("gb2312", "replace")


def test_no_surrogate_is_the_stem_of_a_real_name():
    people = "Thomas Davidson", "Mark Robertson", "Paul Williamson", "Henry Michaelson"
    surrogates = {word for n in range(80) for name in swap(*people, conversation=n) for word in name.split()}
    assert surrogates.isdisjoint({"David", "Robert", "William", "Michael"})


def test_no_surrogate_is_another_form_of_a_real_name():
    surrogates = {name for n in range(150) for name in swap("Bill", "Bob", "Richard", conversation=n)}
    assert surrogates.isdisjoint({"William", "Robert", "Robbie", "Rick", "Ricky"})


def test_a_surname_without_gender_gets_none():
    surnames = [swap("Эмма Уотсон", conversation=n)[0].split()[1] for n in range(40)]
    assert not any(name.endswith(("ов", "ев", "ский")) for name in surnames)
