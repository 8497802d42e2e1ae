"""What the tests of long runs share: a scratch folder, small programs, and ways to watch."""

import contextlib
import json
import os
import signal
import sqlite3
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

LOWTUNE = os.environ["LOWTUNE"]
CPU = ["--target", "cpu", "--threads", "1"]


def program(*sizes):
    """One task for each size: y = x * x on a matrix of so many rows."""
    arguments, loops = [], []
    for i, size in enumerate(sizes):
        kind = f"memref<{size}x48xf32>"
        arguments.append(f"%x{i}: {kind}, %y{i}: {kind}")
        loops.append(f"""
  affine.for %i = 0 to {size} {{
    affine.for %j = 0 to 48 {{
      %a = affine.load %x{i}[%i, %j] : {kind}
      %b = arith.mulf %a, %a : f32
      affine.store %b, %y{i}[%i, %j] : {kind}
    }}
  }}""")
    return f"func.func @f({', '.join(arguments)}) {{{''.join(loops)}\n  return\n}}\n"


def until(condition, what):
    deadline = time.monotonic() + 300
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.01)
    return value


def rows(database, sql, values=()):
    with contextlib.closing(sqlite3.connect(database, timeout=60)) as connection, connection:
        return connection.execute(sql, values).fetchall()


def trials_in(database):
    """None yet where the tuner is still making the file."""
    if not Path(database).exists() or not rows(database, "SELECT 1 FROM sqlite_master"):
        return []
    return rows(database, "SELECT run, position, key, config FROM v_trials")


class Case(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory())).resolve()
        self.enterContext(contextlib.chdir(self.folder))
        Path("tmp").mkdir()
        self.environment = {**os.environ, "TMPDIR": str(self.folder / "tmp")}
        self.addCleanup(self.kill_all)

    def start(self, *words, **options):
        """Its standard error goes to the file `log`."""
        with open("log", "a") as log:
            process = subprocess.Popen(
                [LOWTUNE, *map(str, words)],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                env=self.environment,
                **options,
            )
        self.addCleanup(process.wait)
        self.addCleanup(process.stdout.close)
        self.addCleanup(process.kill)
        return process

    def lowtune(self, *words, status=0, says="", **options):
        done = subprocess.run(
            [LOWTUNE, *map(str, words)],
            capture_output=True,
            text=True,
            env=self.environment,
            **options,
        )
        self.assertEqual(done.returncode, status, done.stderr)
        self.assertIn(says, done.stdout + done.stderr)
        return json.loads(done.stdout) if "--json" in words else done.stdout + done.stderr

    def processes(self):
        """The live ones that this test's commands have started: their names, by id."""
        mark = f"TMPDIR={self.environment['TMPDIR']}".encode()
        found = {}
        for folder in Path("/proc").glob("[0-9]*"):
            with contextlib.suppress(OSError):
                if mark in (folder / "environ").read_bytes():
                    found[int(folder.name)] = (folder / "comm").read_text().strip()
        return found

    def kill_all(self, name=None):
        for pid, its_name in self.processes().items():
            if name in (None, its_name):
                with contextlib.suppress(ProcessLookupError):
                    os.kill(pid, signal.SIGKILL)
