"""Run and time other processes. Linux only."""

import fcntl
import json
import os
import re
import select
import struct
import subprocess
import termios
from pathlib import Path
from time import perf_counter

_PATIENCE_SECONDS = 120


def megabytes(field, pid="self"):
    """VmHWM is a process's peak memory, and VmRSS its present."""
    return (
        int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
        * 1024
        / 1e6
    )


def json_from(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return json.loads(done.stdout.splitlines()[-1])


def measured(*command):
    """Its seconds, and its peak memory in megabytes."""
    started, quiet = perf_counter(), subprocess.DEVNULL
    with subprocess.Popen(list(map(str, command)), stdout=quiet, stderr=subprocess.PIPE) as process:
        said = process.stderr.read()
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 1):
        raise RuntimeError(said)
    return perf_counter() - started, usage.ru_maxrss * 1024 / 1e6


class Terminal:
    """A program in a pseudo-terminal of 200 by 50 cells."""

    def __init__(self, *command):
        self._master, slave = os.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 50, 200, 0, 0))
        self._since = perf_counter()
        environment = os.environ | {"TERM": "xterm-256color", "COLUMNS": "200", "LINES": "50"}
        self._process = subprocess.Popen(
            list(map(str, command)), stdin=slave, stdout=slave, stderr=slave, env=environment
        )
        os.close(slave)

    def seconds_until(self, words):
        """From the start, or from the last key."""
        drawn = b""
        while words.encode() not in drawn:
            if not select.select([self._master], [], [], _PATIENCE_SECONDS)[0]:
                raise TimeoutError(f"{words!r} never appeared.")
            drawn += os.read(self._master, 2**20)
        return perf_counter() - self._since

    def settle(self, seconds=0.3):
        while select.select([self._master], [], [], seconds)[0]:
            os.read(self._master, 2**20)

    def press(self, key):
        self._since = perf_counter()
        os.write(self._master, key.encode())

    def close(self):
        """Without a key, since the TUI would ask about its unsaved edits."""
        self._process.kill()
        self._process.wait()
        os.close(self._master)
