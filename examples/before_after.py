"""Show a JSON Lines chat log beside its anonymized copy: python before_after.py INPUT OUTPUT"""

import json
import re
import sys
from difflib import SequenceMatcher
from pathlib import Path

from rich.console import Console
from rich.table import Column, Table
from rich.text import Text


def read_rows(path):
    return [json.loads(line) for line in Path(path).read_bytes().splitlines()]


def highlighted(before, after):
    """Both texts, with the words that differ in colour."""
    old_words, new_words = re.split(r"(\W)", before), re.split(r"(\W)", after)
    old, new = Text(), Text()
    for change, *bounds in SequenceMatcher(None, old_words, new_words, autojunk=False).get_opcodes():
        old.append("".join(old_words[bounds[0] : bounds[1]]), style="" if change == "equal" else "bold red")
        new.append("".join(new_words[bounds[2] : bounds[3]]), style="" if change == "equal" else "bold green")
    return old, new


def main(original_path, anonymized_path):
    table = Table("", Column("Before", overflow="fold"), Column("After", overflow="fold"))
    conversation = None
    for before, after in zip(read_rows(original_path), read_rows(anonymized_path), strict=True):
        if before["conversation_id"] != conversation:
            conversation = before["conversation_id"]
            table.add_section()
        table.add_row(Text(before["speaker"]), *highlighted(before["text"], after["text"]))
    Console().print(table)


if __name__ == "__main__":
    main(*sys.argv[1:])
