"""Kills, a full disk and rival writers, while the data folder is set up and while files are written from it."""

import contextlib
import errno
import os
import shutil
import sqlite3
import subprocess
from pathlib import Path

from support.case import CliCase
from support.faults import Faults
from support.kills import after_each_kill
from support.samples import pdf
from support.server import File


def count_documents(database: Path) -> int:
    with contextlib.closing(sqlite3.connect(database)) as connection:
        return int(connection.execute("SELECT count(*) FROM documents").fetchone()[0])


class Kills(CliCase):
    def test_during_the_first_start(self) -> None:
        calls = []
        for cli, call in after_each_kill(self.scratch, lambda data: None, "status"):
            calls.append(call)
            with self.subTest(call):
                self.assertEqual(cli.add(self.server.origin + "/a.pdf"), 1)
        self.assertRegex("\n".join(calls), r"remove .*\.db-journal")

    def test_a_restore_is_all_or_nothing(self) -> None:
        self.cli.add(self.server.origin + "/a.pdf")
        backup = self.cli.json("backup", self.scratch / "backup.db")["path"]
        # An engine that is killed leaves the second document in the write-ahead log alone.
        engine = self.start_engine()
        self.cli.add(self.server.origin + "/b.pdf")
        engine.kill()
        self.cli.finish(engine)
        shutil.rmtree(self.cli.data / "backups", ignore_errors=True)
        self.assertGreater((self.cli.data / "pulldesk.db-wal").stat().st_size, 0)

        outcomes = set()
        for cli, call in after_each_kill(self.scratch, self.copy_data_folder, "restore-backup", backup):
            with self.subTest(call):
                outcome = len(cli.json("documents")), *map(count_documents, cli.data.glob("replaced-*.db"))
                self.assertIn(outcome, {(2,), (1, 2)}, "Either nothing has changed, or the old database is kept.")
                outcomes.add(outcome)
                cli.json("restore-backup", backup)
                self.assertEqual(len(cli.json("documents")), 1)
        self.assertEqual(len(outcomes), 2)

    def copy_data_folder(self, data: Path) -> None:
        shutil.copytree(self.cli.data, data)


class FullDisk(CliCase):
    # The database's files have the room that they need, as after a crash. Only new ones find none. Linux calls a
    # temporary file without a name "#123".
    NEW_FILES = ("/engine.lock", ".setup-lock", "/probe-", "/#")

    def assert_told(self, full_for: tuple[str, ...], *command: object) -> None:
        faults = Faults(self.scratch)
        faults.fail("write", errno.ENOSPC, *full_for)
        refused = self.cli.run(*command, env=faults.environment)
        self.assertEqual(refused.returncode, 2)
        self.assertRegex(refused.stderr, "The disk of the data folder .* is full")

    def test_each_command_that_needs_a_lock_says_so(self) -> None:
        self.cli.add(self.server.serve("/a.pdf", File(pdf())))
        backup = self.cli.json("backup", self.scratch / "backup.db")["path"]
        for command in (["run", "--for", 0.1], ["pull"], ["restore-backup", backup]):
            with self.subTest(command[0]):
                self.assert_told(self.NEW_FILES, *command)
        self.assertEqual(self.cli.json("pull")["stored"], 1)

    def test_a_lock_that_a_crash_left_is_not_blamed(self) -> None:
        engine = self.start_engine()
        engine.kill()
        self.cli.finish(engine)
        self.assert_told(self.NEW_FILES, "run", "--for", 0.1)

    def test_a_database_that_cannot_be_opened_is_not_blamed(self) -> None:
        self.assert_told(("/data/",), "status")
        shutil.rmtree(self.cli.data)
        self.assert_told(("/data/",), "status")
        self.cli.json("status")


class RivalWriters(CliCase):
    def at_once(self, *command: object) -> list["subprocess.CompletedProcess[str]"]:
        return [self.cli.finish(process) for process in [self.cli.start(*command) for _ in range(6)]]

    def test_backups_to_one_name_all_succeed(self) -> None:
        register = self.scratch / "register.csv"
        register.write_text("URL\n" + "".join(f"{self.server.origin}/{n}.pdf\n" for n in range(2000)))
        self.cli.json("import", register, "--type", "RFI")
        (folder := self.scratch / "backups").mkdir()
        for _ in range(4):
            self.assertEqual([done.stderr for done in self.at_once("backup", folder / "b.db")], [""] * 6)
            self.assertEqual(count_documents(folder / "b.db"), 2000)
            self.assertEqual(os.listdir(folder), ["b.db"])

    def test_what_a_killed_backup_left_goes_after_a_day(self) -> None:
        (folder := self.scratch / "backups").mkdir()
        self.cli.run("backup", folder / "b.db", env=Faults(self.scratch).killing_at(1, "rename"))
        (partial,) = folder.iterdir()
        self.cli.json("backup", folder / "b.db")
        self.assertTrue(partial.exists(), "Its writer may still be at work.")
        os.utime(partial, (1, 1))
        self.cli.json("backup", folder / "b.db")
        self.assertEqual(os.listdir(folder), ["b.db"])

    def test_one_closeout_pack_gets_the_folder(self) -> None:
        for n in range(5):
            self.cli.add(self.server.serve(f"/{n}.pdf", File(pdf(str(n)))))
        self.cli.json("pull")
        for round_number in range(5):
            pack = self.scratch / f"pack-{round_number}"
            runs = self.at_once("export", "closeout", pack, "--project", "Depot")
            self.assertEqual(sorted(done.returncode for done in runs), [0, 2, 2, 2, 2, 2])
            self.assertEqual(sum("is not an empty folder" in done.stderr for done in runs), 5)
            subprocess.run(["sha256sum", "--quiet", "--check", "SHA256SUMS"], cwd=pack, check=True)
            self.assertFalse((pack / "INCOMPLETE.txt").exists())
