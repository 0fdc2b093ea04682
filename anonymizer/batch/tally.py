"""What a run did, in numbers."""

from collections import Counter
from dataclasses import dataclass, field

from anonymizer.batch.review import Review, most_doubtful
from anonymizer.formats.source import Notes

OTHER_FIELDS = "(other)"
_MOST_FIELDS = 500


@dataclass
class Summary:
    """Returned by `anonymize_path`. It holds no text that the output does not."""

    files: int = 0
    #: Files of a folder that an earlier run had finished. The other figures leave them out.
    resumed: int = 0
    #: Files that an earlier run wrote to the output folder under another key or from other input.
    superseded: int = 0
    records: int = 0
    conversations: int = 0
    #: Replacements by type and field.
    counts: Counter[tuple[str, str]] = field(default_factory=Counter, repr=False)
    notes: Notes = field(default_factory=Notes)
    #: The files of a folder that could not be read, under their anonymized names.
    unread: list[str] = field(default_factory=list)
    #: Only for a report: names by likeliest origin, and conversations to look at.
    origins_before: Counter[str] = field(default_factory=Counter, repr=False)
    origins_after: Counter[str] = field(default_factory=Counter, repr=False)
    reviews: list[Review] = field(default_factory=list, repr=False)

    def add(self, other: "Summary") -> None:
        self.files += other.files
        self.records += other.records
        self.conversations += other.conversations
        for place, count in other.counts.items():
            has_room = place in self.counts or len(self.counts) < _MOST_FIELDS
            self.counts[place if has_room else (place[0], OTHER_FIELDS)] += count
        self.notes.add(other.notes)
        self.origins_before += other.origins_before
        self.origins_after += other.origins_after
        self.reviews = most_doubtful(self.reviews + other.reviews)

    def hide_fields(self, names: set[str]) -> None:
        """For keys and columns whose own names were replaced."""
        for label, name in [place for place in self.counts if place[1] in names]:
            self.counts[label, OTHER_FIELDS] += self.counts.pop((label, name))

    def by_type(self) -> Counter[str]:
        totals: Counter[str] = Counter()
        for (label, _), count in self.counts.items():
            totals[label] += count
        return totals

    def remarks(self) -> list[str]:
        """Whatever was not written back as it came."""
        notes = self.notes
        remarks = [
            f"{self.resumed:,} of the files were finished by an earlier run." * bool(self.resumed),
            f"The output folder still holds {counted(self.superseded, 'file')} from an earlier run with "
            "another key or input." * bool(self.superseded),
            f"Dropped {counted(notes.dropped, 'broken record')}." * bool(notes.dropped),
            f"Wrote {counted(notes.formulas, 'formula cell')} as text." * bool(notes.formulas),
            *(
                f"Left out, as unreadable: {what} ({count:,})."
                for what, count in sorted(notes.left_out.items())
            ),
        ]
        return [remark for remark in remarks if remark]


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"
