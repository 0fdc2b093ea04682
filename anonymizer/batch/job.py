"""One run: a file, folder, database or standard input, to its counterpart."""

import os
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from anonymizer.batch.output import open_output
from anonymizer.batch.pipeline import Group, Input, Pipeline, Progress
from anonymizer.batch.tally import Summary
from anonymizer.batch.work import Job
from anonymizer.errors import AnonymizerError
from anonymizer.formats.opening import format_by_name, is_database_url, open_source
from anonymizer.formats.shapes import check_overrides
from anonymizer.formats.source import ReadOptions, Rewritten

if TYPE_CHECKING:
    from anonymizer.engine import Anonymizer

#: Endings that people use for one another's content.
_ALIKE = ({"json", "jsonl"}, {"csv", "tsv"})


def anonymize_path(
    source: str | Path,
    target: str | Path,
    anonymizer: "Anonymizer | None" = None,
    *,
    format: str | None = None,
    encoding: str = "utf-8",
    fields: Mapping[str, str] | None = None,
    skip_bad: bool = False,
    workers: int | None = 1,
    scheduler: str | None = None,
    report: str | Path | None = None,
    progress: Progress | None = None,
) -> Summary:
    """What `chat-anonymizer run` does, with its options. `workers=None` uses every core."""
    source, target = (str(name).removeprefix("sqlite:///") for name in (source, target))
    options = ReadOptions(format, encoding, skip_bad, check_overrides(fields or {}))
    _check_places(source, target, str(report) if report else None, format)
    job = Job(anonymizer or default_anonymizer(), options.overrides, for_report=bool(report))
    pipeline = Pipeline(job, workers, scheduler, progress or Progress())
    try:
        if source != "-" and os.path.isdir(source):
            from anonymizer.batch.folder import Folder

            summary = Folder(Path(source), Path(target).resolve(), options, pipeline).run()
        else:
            pipeline.progress.start(1)
            summary = pipeline.run(
                [Group([Input(partial(open_source, source, options), partial(_write, target))])]
            )
        if report:
            from anonymizer.batch.report import render_report

            with open_output(report) as page:
                page.write(render_report(summary).encode("utf-8", "replace"))
    except BrokenPipeError:
        raise
    except OSError as error:
        raise AnonymizerError(
            f"Cannot finish {target}: {error.strerror or type(error).__name__}. Check the space and rights "
            "there and in the temporary folder (TMPDIR). No partial file was left."
        ) from None
    return summary


def default_anonymizer() -> "Anonymizer":
    from anonymizer.engine import Anonymizer

    return Anonymizer()


def _write(target: str, source: Any, records: Iterator[Rewritten], path: tuple[str, ...]) -> str:
    if is_database_url(target):
        source.write_database(records, target)
    else:
        with open_output(target) as output:
            source.write(records, output)
    return ""


def _check_places(source: str, target: str, report: str | None, format: str | None) -> None:
    """Refuse now what would otherwise fail after all the work, or would harm the input."""
    if is_database_url(source) != is_database_url(target):
        raise AnonymizerError("A PostgreSQL store is copied to a new PostgreSQL database. Give two URLs.")
    if report == "-" and target == "-":
        raise AnonymizerError("The output and the report cannot both go to standard output. Name a file.")
    is_file = source != "-" and not is_database_url(source)
    if is_file and not os.path.exists(source):
        raise AnonymizerError(f"{source}: no such file or folder. Check the path.")
    is_folder = is_file and os.path.isdir(source)
    if is_folder and (target == "-" or os.path.isfile(target)):
        raise AnonymizerError(f"{source} is a folder, so the output must be one. Name a folder after -o.")
    outputs = [name for name in (target, report) if name and name != "-" and not is_database_url(name)]
    for name in outputs:
        path = Path(name).resolve()
        if (is_file and _overlap(Path(source).resolve(), path)) or (
            source == "-" and _is_standard_input(path)
        ):
            raise AnonymizerError(f"{name}: this would write over or into the input. Name another place.")
        if not path.parent.is_dir() and not (is_folder and path.parent == Path(target).resolve()):
            raise AnonymizerError(f"{name}: its folder does not exist. Create it first.")
        if path.is_dir() and not (is_folder and name == target):
            raise AnonymizerError(f"{name} is a folder. Name a file.")
    if len(outputs) == 2 and Path(outputs[0]).resolve() == Path(outputs[1]).resolve():
        raise AnonymizerError("The output and the report have the same name. Name another for one of them.")
    kinds = {format or format_by_name(source), format_by_name(target)}
    if len(kinds - {None, "text"}) == 2 and kinds not in _ALIKE and not is_folder:
        raise AnonymizerError(
            f"{target}: a log is written in the format it came in. Give it the input's ending."
        )


def _overlap(source: Path, target: Path) -> bool:
    is_same = target.is_file() and target.samefile(source)
    return is_same or target.is_relative_to(source) or source.is_relative_to(target)


def _is_standard_input(path: Path) -> bool:
    return path.is_file() and os.path.samestat(os.fstat(0), path.stat())
