"""The process that serves one Gymnasium environment to the JVM, over standard input and output.

After a zero byte, which ends whatever Python printed while starting, the worker sends a description
and then answers each request. A message is a kind, a length and that many bytes, little-endian.
"""

import contextlib
import json
import os
import select
import signal
import struct
import sys
import time
import traceback
from typing import Any, BinaryIO

from gdr_parameters import Refusal

HEADER = struct.Struct("<ii")
RESET, STEP = range(2)
DONE, REFUSED, FAILED = range(3)
SECONDS_TO_CLOSE = 2


def main(order: dict[str, Any]) -> None:
    requests, replies = take_pipes()
    guard = start_guard(requests, replies)
    task = None

    def reply(kind: int, body: bytes) -> None:
        replies.write(HEADER.pack(kind, len(body)) + body)
        replies.flush()

    try:
        replies.write(b"\0")
        replies.flush()
        task = open_task(order["id"], order["names"])
        reply(DONE, json.dumps(task.description()).encode())
        while header := requests.read(HEADER.size):
            kind, length = HEADER.unpack(header)
            body = requests.read(length)
            reply(DONE, task.reset(body) if kind == RESET else task.step(body))
    except Refusal as refusal:
        reply(REFUSED, json.dumps(vars(refusal)).encode())
    except BaseException as error:
        reply(FAILED, cause(error).encode(errors="replace"))
    finally:
        with contextlib.suppress(BaseException):
            if task:
                task.close()
        if guard:
            os.kill(guard, signal.SIGKILL)
            os.waitpid(guard, 0)
            os.killpg(0, signal.SIGKILL)
        os._exit(0)


def open_task(name: str, parameters: list[str]) -> Any:
    try:
        from gdr_task import Task
    except ImportError as error:
        raise Refusal(
            f"{sys.executable} cannot import gymnasium ({error}); "
            "install it, or set GDR_PYTHON to a Python that has it"
        ) from error
    return Task(name, parameters)


def take_pipes() -> tuple[BinaryIO, BinaryIO]:
    """Moves the protocol off descriptors 0 and 1, so that not even C code can disturb it."""
    pipes = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    return pipes


def start_guard(requests: BinaryIO, replies: BinaryIO) -> int:
    """Forks a process that ends this one, and all that it starts, once the JVM has let go.

    A thread would not do: C code that hangs may hold the interpreter's lock.
    """
    if not hasattr(os, "fork"):
        return 0
    os.setpgid(0, 0)
    # A scheduler signals every process, and the JVM still needs us to reach a checkpoint.
    signal.signal(signal.SIGTERM, lambda *_: None)
    worker = os.getpid()
    if guard := os.fork():
        os.register_at_fork(after_in_child=lambda: signal.signal(signal.SIGTERM, signal.SIG_DFL))
        return guard
    try:
        replies.close()
        hangup = select.poll()
        hangup.register(requests, select.POLLHUP)
        while os.getppid() == worker and not any(e & select.POLLHUP for _, e in hangup.poll(100)):
            pass
        deadline = time.monotonic() + SECONDS_TO_CLOSE
        while os.getppid() == worker and time.monotonic() < deadline:
            time.sleep(0.02)
    finally:
        os.killpg(0, signal.SIGKILL)
    return 0


def cause(error: BaseException) -> str:
    """The error in one line, with the last place that is not the worker's own."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [f" ({f.filename}, line {f.lineno})" for f in frames if f.filename[0] != "<"]
    return " ".join(f"{type(error).__name__}: {error}".split()) + "".join(places[-1:])
