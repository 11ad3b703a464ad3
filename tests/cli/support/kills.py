"""Kills a command before one after another of its changes to files."""

import itertools
import shutil
import signal
from collections.abc import Callable, Iterator
from pathlib import Path

from .faults import Faults
from .program import Program

# Every step of these kinds, and a sample of the writes, which are many and alike.
STRIDES = {"create": 1, "rename": 1, "remove": 1, "flush": 1, "write": 9}


def after_each_kill(
    scratch: Path, lay_out: Callable[[Path], object], *command: object
) -> Iterator[tuple[Program, str]]:
    """Yields the program on a data folder that `lay_out` made and a kill left, and the call that it came before."""
    root = scratch / "killed"
    for among, stride in STRIDES.items():
        for step in itertools.count(1, stride):
            shutil.rmtree(root, ignore_errors=True)
            root.mkdir()
            cli, faults = Program(root / "data"), Faults(root)
            lay_out(cli.data)
            done = cli.run(*command, env=faults.killing_at(step, among))
            if done.returncode == 0:
                break
            if done.returncode != -signal.SIGKILL:
                raise AssertionError(f"{command} gave {done.returncode}: {done.stderr}")
            yield cli, f"{faults.hits()[0]} (step {step})"
