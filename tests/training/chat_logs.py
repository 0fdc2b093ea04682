"""Made-up logs with a pattern that a tiny language model can learn."""

import json
import random

NAMES = ["Priya", "Ilse", "Kwame", "Marta", "Hiroshi", "Fatima", "Dmitri", "Ngozi"]
THINGS = ["parcel", "card", "password", "refund"]
TINY = [
    "recurrent.width=16",
    "schedule.rounds=2",
    "schedule.steps=40",
    "batch_size=8",
    "schedule.learning_rate=0.05",
]


def write_log(path, conversations=60, things=THINGS, names=NAMES):
    rng, lines = random.Random(0), []
    for number in range(conversations):
        thing = rng.choice(things)
        hello = f"my name is {rng.choice(names)}" if names else "good morning"
        for speaker, text in (("user", hello), ("bot", "how can i help"), ("user", f"where is the {thing}")):
            lines.append(
                json.dumps({"conversation_id": f"c{number}", "speaker": speaker, "text": text}) + "\n"
            )
    path.write_text("".join(lines))
    return path
