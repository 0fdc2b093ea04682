# Every setting at its default; docs/settings.md explains them.
version: 1
mode: surrogate      # or placeholder, mask
types: {}            # per type, such as {URL: off, PASSWORD: mask}
origin: matched      # or random
scope: conversation  # or dataset
threshold: null      # the tagger's own; lower replaces more
allow: []            # never replaced, such as your bot's name
deny: []             # always replaced, as names
patterns: {}         # your own types, such as {TICKET: 'TK-\d{6}'}
spacy_model: null    # a further source of names, such as en_core_web_sm
models: {}           # folders from `train`, such as {tagger: runs/tagger}
