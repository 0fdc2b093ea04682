"""For the tests of formats and batches: the samples' people, a leak check, and a predictable engine."""

import html
import json
import re
from pathlib import Path
from urllib.parse import unquote

from anonymizer.batch import anonymize_path
from anonymizer.keys import Key
from anonymizer.records import PERSON, Finding, Replacement, Result
from anonymizer.settings import Settings
from anonymizer.text import fold, merge_overlaps, splice

SAMPLES = Path(__file__).parent / "samples"
RASA_PEOPLE = """Amara Okonjo Søren Østergård ostergard Trần Minh Ольга Верещагина Lucía Peñalver Bill William
    Tarrant 2025550143 7700900123 203.0.113.7"""
PEOPLE = {
    "rasa/bot/data/nlu.yml": RASA_PEOPLE
    + " Thandiwe Mokoena Jonas Brückner Priya Raghunathan Hanako Morikawa "
    "Dana Whitlock olga",
    "other/openai_messages.jsonl": "Zoë Adeyemi 2025550117 rahul deshpande",
    "other/anthropic_messages.json": "Yusuf Karabulut Elif Mwangi 7700900456 u-20417",
    "other/sharegpt.json": "Mei-Ling Chou Halvorsen",
    "other/slack": "Kofi Brempong Inês Carvalhal Tomasz Wrobel 2025550164 U0000000A1 U0000000B2",
    "other/telegram_result.json": "Дарья Лескова Farhad Nazari Dasha 7700900789 1000001 1000002",
    "other/whatsapp_android_en_us.txt": "Marisol Quintero Alder Dev Anjali 2025550188",
    "other/whatsapp_ios_de.txt": "Jörg Aßmann Ayşe Demirtaş 7700900321",
    "other/discord_export.json": "Niamh obrien Takumi Hoshino Taku 100000000000000004 100000000000000005",
    "other/botframework.transcript": "Leilani Kahale Omar Siddiq user-81",
    "other/helpdesk_messages.csv": "Nakamura Beatriz Sean Malley",
    **{f"rasa/{path.name}": RASA_PEOPLE for path in sorted((SAMPLES / "rasa").glob("*.*"))},
}


def leaks(text, people):
    """Who is still in `text`, whatever its escapes, case and accents."""
    text = re.sub(r"\\+u([0-9a-fA-F]{4})", lambda match: chr(int(match[1], 16)), text)
    text = html.unescape(unquote(re.sub(r"\\+[nrt]", " ", text)))
    words = " ".join(["", *map(fold, re.findall(r"[^\W\d_]+", text)), ""])
    squeezed = re.sub(r"(?<=\d)[ ()-]+(?=\d)", "", text)
    return [
        person
        for person in people.split()
        if (
            person in squeezed
            if re.search(r"\d", person)
            else f" {' '.join(map(fold, person.split('-')))} " in words
        )
    ]


class PlainEngine:
    """Swaps a few fixed words, so that a test can state the exact output. Labelled values are reversed."""

    SWAPS = {"Amara": "Chiamaka", "Okonjo": "Eze", "Søren": "Åke", "amara@example.com": "c@example.org"}  # noqa: RUF012

    def __init__(self):
        self.key, self.settings, self.seen = Key.resolve("test"), Settings(), []

    def anonymize_many(self, transcripts):
        self.seen += transcripts
        return [[self._result(message) for message in each.messages] for each in transcripts]

    def _result(self, message):
        text = message.text
        pattern = "|".join(map(re.escape, self.SWAPS))
        found = [Finding(*match.span(), PERSON) for match in re.finditer(f"(?:{pattern})(?: Okonjo)?", text)]
        found += [Finding(0, len(text), message.label)] if message.label else message.found
        replacements = []
        for start, end, label, score in merge_overlaps(found):
            words = [self.SWAPS.get(word, word[::-1]) for word in text[start:end].split(" ")]
            replacements.append(Replacement(start, end, label, " ".join(words), score))
        return Result(splice(text, replacements), replacements)

    def turns(self):
        return [[message.text for message in each.messages if message.turn] for each in self.seen]


def rewritten(folder, name, content, engine=None, **options):
    """The output for a file with this content, as text if the content is."""
    source, target = folder / name, folder / f"out-{name}"
    source.write_bytes(content.encode() if isinstance(content, str) else content)
    anonymize_path(source, target, engine or PlainEngine(), **options)
    return target.read_bytes().decode() if isinstance(content, str) else target.read_bytes()


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)


def parse_lines(text):
    return [json.loads(line) for line in text.split("\n") if line]


def chatter(conversations, turns=3):
    """Interleaved conversations in which only the last round says who "Hope" is."""
    for turn in range(turns):
        for number in range(conversations):
            last = {"first_name": "Hope"} if turn == turns - 1 else {}
            text = f"parcel {number} is for Hope" if turn == 0 else f"thanks, that was step {turn}"
            yield {"conversation": f"c{number}", "speaker": "user", "text": text, **last}
