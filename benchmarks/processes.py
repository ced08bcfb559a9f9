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
from statistics import median
from time import perf_counter

_PATIENCE_SECONDS = 120


def megabytes(field, pid="self"):
    """VmHWM is a process's peak memory, and VmRSS its present."""
    return (
        int(re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text())[1])
        * 1024
        / 1e6
    )


def peak_megabytes():
    return megabytes("VmHWM")


def json_from(*command):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
    if done.returncode:
        raise RuntimeError(done.stderr)
    return json.loads(done.stdout.splitlines()[-1])


def wall_seconds(*command, runs=3):
    times = []
    for _ in range(runs):
        started = perf_counter()
        done = subprocess.run(list(map(str, command)), capture_output=True, text=True)
        times.append(perf_counter() - started)
        if done.returncode == 2:
            raise RuntimeError(done.stderr)
    return median(times)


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

    def seconds_to_quit(self):
        self.press("q")
        try:
            while os.read(self._master, 2**20):
                pass
        except OSError:  # That is how a terminal says that its program has gone.
            self._process.wait()
        os.close(self._master)
        return perf_counter() - self._since
