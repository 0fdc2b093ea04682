"""A peer for accuracy.py: reads a JSON list of texts a line, and answers with their spans."""

import json
import sys


def presidio():
    from presidio_analyzer import AnalyzerEngine, BatchAnalyzerEngine

    engine = BatchAnalyzerEngine(AnalyzerEngine())
    return lambda texts: [
        [(each.start, each.end, each.entity_type) for each in found]
        for found in engine.analyze_iterator(texts, language="en", batch_size=64)
    ]


def bert():
    from transformers import pipeline

    tagger = pipeline("ner", "dslim/bert-base-NER-uncased", aggregation_strategy="first")

    def find(texts):
        by_length = sorted(set(texts) - {""}, key=len)
        found = dict(zip(by_length, tagger(by_length, batch_size=32), strict=True))
        return [
            [(e["start"], e["end"], "PERSON") for e in found.get(text, ()) if e["entity_group"] == "PER"]
            for text in texts
        ]

    return find


if __name__ == "__main__":
    find = {"presidio": presidio, "bert": bert}[sys.argv[1]]()
    for line in sys.stdin:
        print(json.dumps(find(json.loads(line))), flush=True)
