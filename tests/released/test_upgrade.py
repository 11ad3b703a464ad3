"""The migration of the first release's database: a backup first, and then all or nothing."""

import contextlib
import errno
import fcntl
import os
import shutil
import sqlite3
import tempfile
import unittest
from pathlib import Path

from scene import FIXTURE
from support.faults import Faults
from support.kills import after_each_kill
from support.program import Program

BACKUP = "backups/before-upgrade-1.db"


def contents(database: Path) -> list[str]:
    """Its version, schema and rows. They are read from a copy, as to open a database may mend or change its files."""
    with tempfile.TemporaryDirectory() as scratch:
        for path in database.parent.glob(database.name + "*"):
            shutil.copy(path, scratch)
        with contextlib.closing(sqlite3.connect(Path(scratch, database.name))) as copy:
            return [f"version {copy.execute('PRAGMA user_version').fetchone()[0]}", *sorted(copy.iterdump())]


def outline(lines: list[str]) -> list[str]:
    """The version, the schema and a line for each row, without what a command changes once its time has come."""
    return [line.partition(" VALUES")[0] for line in lines if not line.startswith('INSERT INTO "dead_letter_events"')]


def lay_out(data: Path) -> None:
    shutil.copytree(FIXTURE / "data", data)


RELEASED = contents(FIXTURE / "data/pulldesk.db")


class Upgrade(unittest.TestCase):
    def setUp(self) -> None:
        scratch = tempfile.TemporaryDirectory(prefix="pulldesk-test-")
        self.addCleanup(scratch.cleanup)
        self.scratch = Path(scratch.name).resolve()
        self.cli = Program(self.scratch / "data")
        self.addCleanup(self.cli.close)
        self.database = self.cli.data / "pulldesk.db"
        lay_out(self.cli.data)

    def assert_refused_and_left(self, words: str, env: dict[str, str] | None = None) -> None:
        refused = self.cli.run("policy", env=env)
        self.assertEqual(refused.returncode, 2)
        self.assertIn(words, refused.stderr)
        self.assertTrue(contents(self.database) == RELEASED)

    def test_the_released_database_is_backed_up_first(self) -> None:
        self.cli.json("policy")
        self.assertNotEqual(contents(self.database)[0], RELEASED[0])
        self.assertEqual(contents(self.cli.data / BACKUP), RELEASED)

    def test_it_is_all_or_nothing_across_a_kill(self) -> None:
        self.cli.json("policy")
        upgraded = outline(contents(self.database))
        versions = set()
        for cli, call in after_each_kill(self.scratch, lay_out, "policy"):
            with self.subTest(call):
                left = contents(cli.data / "pulldesk.db")
                versions.add(left[0])
                self.assertTrue(left == RELEASED or outline(left) == upgraded, "The migration is half done.")
                if left != RELEASED or (cli.data / BACKUP).exists():
                    self.assertTrue(contents(cli.data / BACKUP) == RELEASED, "The backup is not whole.")
                cli.json("policy")
                self.assertEqual(outline(contents(cli.data / "pulldesk.db")), upgraded)
                self.assertTrue(contents(cli.data / BACKUP) == RELEASED)
        self.assertEqual(len(versions), 2, "Kills must fall on both sides of the commit.")

    def test_without_a_backup_there_is_none(self) -> None:
        (self.cli.data / "backups").write_text("A file is in the folder's place.")
        self.assert_refused_and_left("could not be backed up")

    def test_a_full_disk_leaves_the_database_as_it_was(self) -> None:
        faults = Faults(self.scratch)
        for full_for in ("/backups/", ".db-wal"):
            faults.fail("write", errno.ENOSPC, full_for)
            self.assert_refused_and_left("is full", faults.environment)
        self.cli.json("policy")

    def test_it_waits_until_the_released_program_is_closed(self) -> None:
        with (self.cli.data / "engine.lock").open("w") as lock:
            print(os.getpid(), "pulldesk", "", sep="\n", file=lock, flush=True)
            fcntl.flock(lock, fcntl.LOCK_EX)
            self.assert_refused_and_left("An older Pulldesk is running")
        os.remove(lock.name)
        self.cli.json("policy")

    def test_programs_that_start_together_upgrade_once(self) -> None:
        starts = [self.cli.start("policy") for _ in range(6)]
        self.assertEqual([(done.returncode, done.stderr) for done in map(self.cli.finish, starts)], [(0, "")] * 6)
        self.assertEqual(contents(self.cli.data / BACKUP), RELEASED)

    def test_restoring_an_older_backup_keeps_the_one_from_before_the_upgrade(self) -> None:
        self.cli.json("policy")
        older = self.scratch / "older.db"
        older.write_bytes((self.cli.data / BACKUP).read_bytes())
        with contextlib.closing(sqlite3.connect(older)) as database, database:
            database.execute("DELETE FROM policies")
        self.cli.json("restore-backup", older)
        self.cli.json("policy")
        self.assertIn(RELEASED, [contents(path) for path in (self.cli.data / "backups").glob("before-upgrade-*.db")])

    def test_the_backup_is_offered_for_a_damaged_database(self) -> None:
        self.cli.json("policy")
        self.database.write_bytes(b"not a database" * 99)
        self.assertIn(BACKUP, self.cli.run("policy").stderr)
        self.cli.json("restore-backup", self.cli.data / BACKUP)
        self.assertEqual(self.cli.json("verify")["checked"], 13)
