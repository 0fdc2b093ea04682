import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

from anonymizer import Anonymizer, Message, engine
from anonymizer.detect.turns import Turns

TURNS = ["hi, I'm Ilse", "my full name is Ilse Kamara", "mail ilse.kamara@gmail.com or ring +44 20 7946 0958"]


def play(anonymizer, name="c1"):
    return [anonymizer.conversation(name).anonymize(text, "user") for text in TURNS]


def test_a_surrogate_never_changes_and_a_replay_agrees():
    first, second, _ = results = play(Anonymizer("k"))
    assert second.replacements[0].surrogate.split()[0] == first.replacements[0].surrogate
    assert play(Anonymizer("k")) == results


def test_restore_handles_parts_case_possessives_and_other_spellings():
    anonymizer = Anonymizer("k")
    _, name, contact = play(anonymizer)
    given, family = name.replacements[0].surrogate.split()
    email, phone = (replacement.surrogate for replacement in contact.replacements)
    reply = f"Dear {given}, Ms {family}'s card says {family.upper()}. "
    reply += f"I have {email} and {phone.replace(' ', '')}."
    assert anonymizer.conversation("c1").restore(reply) == (
        "Dear Ilse, Ms Kamara's card says KAMARA. I have ilse.kamara@gmail.com and +44 20 7946 0958."
    )
    assert anonymizer.conversation("another").restore(reply) == reply


def test_placeholders_are_restored():
    anonymizer = Anonymizer("k", {"mode": "placeholder"})
    play(anonymizer)
    assert anonymizer.conversation("c1").restore("To [EMAIL_1]?") == "To ilse.kamara@gmail.com?"


def test_threads_give_what_one_thread_gives():
    names, shared, alone = [f"c{number}" for number in range(12)], Anonymizer("k"), Anonymizer("k")
    with ThreadPoolExecutor(4) as pool:
        threaded = [
            [result.text for result in results] for results in pool.map(lambda n: play(shared, n), names)
        ]
    assert threaded == [[result.text for result in play(alone, name)] for name in names]


def test_idle_conversations_are_dropped_unless_held(monkeypatch):
    monkeypatch.setattr(engine, "LIVE_CONVERSATIONS", 3)
    anonymizer = Anonymizer("k")
    held, idle = anonymizer.conversation("held"), weakref.ref(anonymizer.conversation("idle"))
    for number in range(3):
        anonymizer.conversation(f"c{number}")
    gc.collect()
    assert idle() is None
    assert anonymizer.conversation("held") is held


def test_a_question_reaches_past_a_hint_and_a_hesitation():
    turns = Turns()
    said = [("bot", "Date of birth?"), ("bot", "Type it below."), ("user", "one sec"), ("user", "1.2.1990")]
    questions = [turns.question_for(Message(text, speaker)) for speaker, text in said]
    assert questions[2:] == ["Date of birth? Type it below."] * 2
