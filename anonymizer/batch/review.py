"""Picks the turns that a person should look at, as they stand in the output."""

from dataclasses import dataclass, field

from anonymizer.formats.scalars import rule_of_party
from anonymizer.formats.sheet import Sheet
from anonymizer.records import Result
from anonymizer.text import moved_span

MOST_REVIEWS = 25
_MOST_TURNS = 12
_MARGIN = 160
_MOST_PIECES = 120

#: A run of text, "surrogate", "near" or "" for how to mark it, and the mark's caption.
Piece = tuple[str, str, str]


@dataclass
class Review:
    doubt: float
    replaced: int
    near_misses: int
    position: int
    name: str
    #: Each turn's number, speaker and pieces.
    turns: list[tuple[int, str, list[Piece]]] = field(repr=False)
    place: str = ""


def most_doubtful(reviews: list[Review]) -> list[Review]:
    return sorted(reviews, key=lambda review: (-review.doubt, -review.replaced))[:MOST_REVIEWS]


def review_of(sheet: Sheet, name: str, position: int) -> Review | None:
    # Other messages may be evidence only, such as an id, and absent from the output.
    turns = [pair for pair in zip(sheet.messages, sheet.results, strict=True) if pair[0].turn]
    doubts = [sum(miss.score for miss in result.near_misses) for _, result in turns]
    marked = [index for index, (_, result) in enumerate(turns) if result.near_misses or result.replacements]
    if not marked:
        return None
    marked.sort(key=lambda index: -doubts[index])
    shown = sorted({near for index in marked[: _MOST_TURNS // 2] for near in (max(index - 1, 0), index)})
    speakers: dict[str, str] = {}
    return Review(
        doubt=sum(doubts),
        replaced=sum(len(result.replacements) for _, result in turns),
        near_misses=sum(len(result.near_misses) for _, result in turns),
        position=position,
        name=name,
        turns=[
            (index + 1, _speaker(turns[index][0].speaker, speakers), _pieces(turns[index][1]))
            for index in shown
        ],
    )


def _speaker(speaker: str | None, seen: dict[str, str]) -> str:
    """A role as it is; a name by a number."""
    if not speaker or (len(speaker) < 20 and rule_of_party(speaker) is None):
        return speaker or ""
    return seen.setdefault(speaker, f"speaker {len(seen) + 1}")


def _pieces(result: Result) -> list[Piece]:
    replacements = result.replacements
    marks = [(each.start, each.end, "surrogate", each.label) for each in replacements[:_MOST_PIECES]]
    marks += [
        (miss.start, miss.end, "near", f"score {miss.score:.2f}")
        for miss in result.near_misses[:_MOST_PIECES]
    ]
    pieces: list[Piece] = []
    position = 0
    for old_start, old_end, kind, caption in sorted(marks):
        start, end = moved_span(old_start, old_end, replacements)
        if start >= position:
            pieces += (
                (_shortened(result.text[position:start]), "", ""),
                (_shortened(result.text[start:end]), kind, caption),
            )
            position = end
    return [*pieces, (_shortened(result.text[position:]), "", "")]


def _shortened(text: str) -> str:
    return text if len(text) <= 2 * _MARGIN + 3 else f"{text[:_MARGIN]} … {text[-_MARGIN:]}"
