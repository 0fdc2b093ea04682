"""Where chunks run: in this process, in a pool of processes, or on a Dask cluster."""

import os
import pickle
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from itertools import chain
from typing import Any, TypeVar

from anonymizer.batch.chunks import Chunk
from anonymizer.batch.work import Job, Outcome, rewrite_chunk, rewrite_in_worker
from anonymizer.errors import AnonymizerError, import_extra

T = TypeVar("T")
#: Starting processes takes longer than rewriting this few chunks.
_FEW_CHUNKS = 3
_CONNECT_SECONDS = 15


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def outcomes(
    job: Job, tasks: Iterable[Chunk | T], workers: int | None, scheduler: str | None
) -> Generator[Outcome | T, None, None]:
    """Each chunk's outcome, in order. Other tasks pass through in their place."""
    workers = workers or usable_cores()
    tasks = _with_errors_in_order(tasks)
    head: list[Any] = []
    if workers > 1 and not scheduler:
        weight = 0.0
        for task in tasks:
            head.append(task)
            weight += task.fullness if isinstance(task, Chunk) else 0
            if weight > _FEW_CHUNKS or len(head) > 200:
                break
        else:
            workers = 1
    tasks = chain(head, tasks)
    del head
    if scheduler or workers > 1:
        results = _in_parallel(job, tasks, _Cluster(scheduler) if scheduler else _Pool(workers))
    else:
        results = (rewrite_chunk(job, task) if isinstance(task, Chunk) else task for task in tasks)
    try:
        for result in results:
            if isinstance(result, AnonymizerError):
                raise result
            yield result
    finally:
        results.close()


def _with_errors_in_order(tasks: Iterable[Any]) -> Iterator[Any]:
    """Reading runs ahead of writing. A bad file must not cost a folder the files before it."""
    try:
        yield from tasks
    except AnonymizerError as error:
        yield error


def _in_parallel(job: Job, tasks: Iterator[Any], executor: "_Pool | _Cluster") -> Any:
    pending: deque[tuple[bool, Any]] = deque()
    try:
        for task in tasks:
            is_chunk = isinstance(task, Chunk)
            pending.append((is_chunk, executor.submit(job, task) if is_chunk else task))
            while len(pending) > 3 * executor.width() or (pending and not pending[0][0]):
                is_chunk, item = pending.popleft()
                yield executor.result(item) if is_chunk else item
        while pending:
            is_chunk, item = pending.popleft()
            yield executor.result(item) if is_chunk else item
    finally:
        executor.close()


class _Pool:
    def __init__(self, workers: int) -> None:
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        self._workers = workers
        # Not forked: this process has threads.
        self._pool = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _follow_parent)

    def width(self) -> int:
        return self._workers

    def submit(self, job: Job, chunk: Chunk) -> Any:
        return self._checked(self._pool.submit, rewrite_in_worker, job, chunk)

    def result(self, future: Any) -> Outcome:
        return self._checked(future.result)

    def _checked(self, call: Any, *arguments: Any) -> Any:
        from concurrent.futures import BrokenExecutor

        try:
            return call(*arguments)
        except BrokenExecutor:
            raise AnonymizerError(
                "A worker process died. If memory is short, use fewer --workers. A script that asks for "
                'workers needs the guard `if __name__ == "__main__":`.'
            ) from None

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """A worker leaves Ctrl-C to its parent, and ends when the parent does, even by a kill."""
    import multiprocessing
    import signal
    import threading

    def wait() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait, daemon=True).start()


class _Sealed:
    """A task's arguments, which Dask neither searches through nor prints."""

    def __init__(self, *arguments: Any) -> None:
        self._pickled = pickle.dumps(arguments, 5)

    def __call__(self) -> Outcome:
        return rewrite_in_worker(*pickle.loads(self._pickled))


class _Cluster:
    """Dask runs a task again if its worker is lost."""

    def __init__(self, address: str) -> None:
        self._dask = import_extra("distributed", "cluster")
        try:
            self._client = self._dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError):
            raise AnonymizerError(f"No Dask scheduler answers at {address}. Check --scheduler.") from None
        try:
            self._client.wait_for_workers(1, timeout=4 * _CONNECT_SECONDS)
        except TimeoutError:
            self._client.close()
            raise AnonymizerError(f"The scheduler at {address} has no workers. Start one.") from None

    def width(self) -> int:
        return max(sum(self._client.nthreads().values()), 1)

    def submit(self, job: Job, chunk: Chunk) -> Any:
        return self._client.submit(_Sealed(job, chunk), key=f"anonymize-{os.urandom(12).hex()}")

    def result(self, future: Any) -> Outcome:
        from concurrent.futures import CancelledError

        try:
            return future.result()
        except (self._dask.KilledWorker, CancelledError, ImportError) as error:
            raise AnonymizerError(
                f"The cluster failed with {type(error).__name__}. Check that its workers are up "
                "and have this release of chat-anonymizer."
            ) from None

    def close(self) -> None:
        self._client.close()
