"""Real servers on the loopback address, for the length of a test."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager, suppress

PATIENCE = 600
_direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def request(url, body=None, timeout=PATIENCE):
    """GET, or POST if there is a body; the answer's JSON."""
    data = None if body is None else json.dumps(body).encode()
    with _direct.open(
        urllib.request.Request(url, data, {"Content-Type": "application/json"}), timeout=timeout
    ) as answer:
        return json.load(answer)


@contextmanager
def server(command, ready_url, folder, log, **environment):
    """Runs until the block ends. A server that exits or never answers fails the test with its log."""
    environment = {**os.environ, "SANIC_HOST": "127.0.0.1", "PYTHONUNBUFFERED": "1", **environment}
    with log.open("wb") as output:
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=output, stderr=output, start_new_session=True
        )
    try:
        deadline = time.monotonic() + PATIENCE
        while not _answers(ready_url):
            assert process.poll() is None and time.monotonic() < deadline, log.read_text()
            time.sleep(0.2)
        yield
    finally:
        process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            process.wait(30)
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)
        process.wait()


def _answers(url):
    try:
        request(url, timeout=10)
    except OSError:
        return False
    return True


@contextmanager
def action_server(folder, log, **environment):
    """`python -m rasa_sdk` on the folder's `actions` package; yields its webhook's URL."""
    port = free_port()
    command = [sys.executable, "-m", "rasa_sdk", "--actions", "actions", "--port", str(port)]
    with server(command, f"http://127.0.0.1:{port}/health", folder, log, **environment):
        yield f"http://127.0.0.1:{port}/webhook"
