"""One measurement in a fresh process, in our environment or the peers': speed_probes.py PROBE ARGUMENT...

Prints one JSON object. Rates are per CPU second, and leave out imports and model loading.
"""

import asyncio
import json
import resource
import statistics
import subprocess
import sys
import time
from pathlib import Path

WARM_UP = "Hello, I am Ilse Kamara, write to ilse@example.com or call +44 7700 900123"


def read_rows(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def read_texts(path):
    return [row["text"] for row in read_rows(path)]


def rate(work, items):
    start = time.process_time()
    work(items)
    return len(items) / (time.process_time() - start)


def milliseconds(work, item):
    start = time.perf_counter()
    work(item)
    return 1000 * (time.perf_counter() - start)


def latency(work, texts):
    work(WARM_UP)
    times = [milliseconds(work, text) for text in texts]
    return {"median": statistics.median(times), "p99": statistics.quantiles(times, n=100)[-1]}


def command(*arguments):
    """A whole command. Started from this small process, since a child inherits its parent's peak memory."""
    start = time.perf_counter()
    subprocess.run(arguments, check=True, stdout=subprocess.DEVNULL)
    wall, usage = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
    return {"wall": wall, "cpu": usage.ru_utime + usage.ru_stime, "megabytes": usage.ru_maxrss / 1024}


def _presidio():
    """The stock engine, and a function that anonymizes one message with it."""
    from presidio_analyzer import AnalyzerEngine
    from presidio_anonymizer import AnonymizerEngine

    analyzer, anonymizer = AnalyzerEngine(), AnonymizerEngine()

    def anonymize(text):
        return anonymizer.anonymize(text, analyzer.analyze(text, language="en"))

    anonymize(WARM_UP)
    return analyzer, anonymize


def presidio_start():
    _presidio()


def presidio_batch(*paths):
    from presidio_analyzer import BatchAnalyzerEngine

    engine = BatchAnalyzerEngine(_presidio()[0])
    return [
        rate(lambda texts: engine.analyze_iterator(texts, "en", batch_size=256), read_texts(p)) for p in paths
    ]


def presidio_live(named_path, chat_path):
    anonymize = _presidio()[1]
    ten = 10 * statistics.mean(milliseconds(anonymize, text) for text in read_texts(chat_path))
    return {**latency(anonymize, read_texts(named_path)), "ten_messages": ten}


def _pipe_rates(nlp, paths):
    nlp(WARM_UP)
    return [rate(lambda texts: sum(1 for _ in nlp.pipe(texts, batch_size=256)), read_texts(p)) for p in paths]


def spacy_ner(*paths):
    import spacy

    return _pipe_rates(spacy.load("en_core_web_sm", enable=["ner"]), paths)


def our_pipe(path):
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("anonymizer")
    return _pipe_rates(nlp, [path])[0]


def our_live(path):
    from anonymizer import Anonymizer

    anon = Anonymizer()
    return latency(lambda text: anon.conversation(text).anonymize(text, speaker="user"), read_texts(path))


def our_action(path):
    """The median over trackers that the process has not seen, after a first that loads the models."""
    from rasa_sdk import Tracker
    from rasa_sdk.executor import CollectingDispatcher

    from anonymizer.rasa.actions import ActionAnonymizeConversation

    action, loop = ActionAnonymizeConversation(), asyncio.new_event_loop()

    def call(tracker):
        (event,) = loop.run_until_complete(action.run(CollectingDispatcher(), Tracker.from_dict(tracker), {}))
        if not event["value"]:
            raise SystemExit("The action failed.")

    return statistics.median([milliseconds(call, tracker) for tracker in read_rows(path)][1:])


def our_dataframe(path):
    """Start-up is part of it, as it is of the commands that it is compared with."""
    import pandas

    from anonymizer.batch import anonymize_dataframe

    anonymize_dataframe(pandas.read_json(path, lines=True))


def our_names(count):
    from anonymizer import Anonymizer

    anon, count = Anonymizer(), int(count)
    anon.generate_names("NG")
    anon.predict_origin("Ilse")
    names = []
    generated = rate(lambda items: names.extend(anon.generate_names("NG", count=len(items))), range(count))
    generated_singly = rate(
        lambda items: [anon.generate_names("NG", count=1) for _ in items], range(count // 10)
    )
    # No name twice, so that no cache answers.
    full_names = list(dict.fromkeys(f"{a} {b}" for a, b in zip(names, names[1:] + names[:1], strict=True)))
    others = [f"{name}a" for name in full_names[: count // 10]]
    return {
        "generate_names": [generated, generated_singly],
        "predict_origin": [
            rate(anon.predict_origin, full_names),
            rate(lambda items: [anon.predict_origin(name) for name in items], others),
        ],
    }


if __name__ == "__main__":
    print(json.dumps(globals()[sys.argv[1]](*sys.argv[2:])))
