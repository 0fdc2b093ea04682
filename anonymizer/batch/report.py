"""The report of a run: one HTML page with no script, that loads nothing."""

from collections import Counter
from html import escape
from importlib.resources import files
from string import Template

from anonymizer.batch.review import Piece, Review
from anonymizer.batch.tally import Summary, counted
from anonymizer.formats.jsontext import bare_key

_MOST_FIELDS = 6
_MOST_ORIGINS = 14


def render_report(summary: Summary) -> str:
    figures = {
        "files": summary.files,
        "records": summary.records,
        "conversations": summary.conversations,
        "replacements": summary.by_type().total(),
    }
    return Template(files("anonymizer.batch").joinpath("report.html").read_text("utf-8")).substitute(
        figures="".join(
            f"<div><b>{count:,}</b> {name.removesuffix('s' * (count == 1))}</div>"
            for name, count in figures.items()
        ),
        remarks="".join(f"<li>{escape(remark)}</li>" for remark in summary.remarks()),
        types="".join(_type_row(label, count, summary) for label, count in summary.by_type().most_common())
        or '<tr><td colspan="3">Nothing was replaced.</td></tr>',
        origins=_chart(summary.origins_before, summary.origins_after),
        reviews="".join(map(_review, summary.reviews)) or "<p>No turn has a surrogate or a near miss.</p>",
    )


def _type_row(label: str, total: int, summary: Summary) -> str:
    fields = Counter({name: count for (kind, name), count in summary.counts.items() if kind == label})
    shown = [
        f"<code>{escape(bare_key(name)[:40])}</code>&nbsp;{count:,}"
        for name, count in fields.most_common(_MOST_FIELDS)
    ]
    if len(fields) > _MOST_FIELDS:
        shown.append(f"and {counted(len(fields) - _MOST_FIELDS, 'other field')}")
    cells = f'<td class="number">{total:,}</td><td>{", ".join(shown)}</td>'
    return f'<tr><th scope="row">{escape(label)}</th>{cells}</tr>'


def _chart(before: Counter[str], after: Counter[str]) -> str:
    if not before:
        return "<p>No names were replaced.</p>"
    countries = [country for country, _ in (before + after).most_common(_MOST_ORIGINS)]
    rows = [(country, before[country], after[country]) for country in countries]
    rest = [counts.total() - sum(counts[country] for country in countries) for counts in (before, after)]
    if any(rest):
        rows.append(("Others", rest[0], rest[1]))
    scale = 500 / max(max(row[1:]) for row in rows)
    shapes = []
    for index, (country, *counts) in enumerate(rows):
        top = index * 32
        shapes.append(f'<text x="52" y="{top + 17}" text-anchor="end">{escape(country)}</text>')
        for kind, offset, count in zip(("before", "after"), (1, 13), counts, strict=True):
            shapes.append(
                f'<rect class="{kind}" x="60" y="{top + offset}" width="{count * scale:.1f}" height="11"/>'
                f'<text class="count" x="{65 + count * scale:.1f}" y="{top + offset + 9}">{count:,}</text>'
            )
    return (
        '<p><span class="key before"></span> before <span class="key after"></span> after</p>'
        f'<svg viewBox="0 0 640 {len(rows) * 32}" role="img" aria-label="Names by origin, before and after">'
        f"{''.join(shapes)}</svg>"
    )


def _review(review: Review) -> str:
    turns = "".join(
        f'<tr><td class="number">{number}</td><td class="speaker">{escape(speaker)}</td>'
        f'<td class="said" dir="auto">{"".join(map(_piece, pieces))}</td></tr>'
        for number, speaker, pieces in review.turns
    )
    title = f"{review.name} · {review.place}" if review.name else review.place
    near = f"{review.near_misses:,} near miss{'es' * (review.near_misses != 1)}"
    return (
        f"<article><h3>{escape(title)} <small>{near}, {counted(review.replaced, 'replacement')}</small></h3>"
        f"<table>{turns}</table></article>"
    )


def _piece(piece: Piece) -> str:
    text, kind, caption = piece
    return f'<mark class="{kind}" title="{escape(caption)}">{escape(text)}</mark>' if kind else escape(text)
