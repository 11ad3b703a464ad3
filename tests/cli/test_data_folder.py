"""One data folder: its engine, the commands beside it, its database and its log."""

import contextlib
import json
import os
import signal
import sqlite3

from support.case import CliCase
from support.program import wait_until
from support.samples import pdf
from support.server import File, Reply, Then

FILE = File(pdf())


class Engine(CliCase):
    def test_commands_work_beside_it(self) -> None:
        engine = self.start_engine()
        self.cli.add(self.server.serve("/a.pdf", Reply(404), FILE))
        self.pull_fails("http_404")
        self.cli.json("requeue", "--all")
        self.cli.add(self.server.serve("/b.pdf", FILE), "--schedule", "every 1h")
        wait_until(lambda: len(self.cli.json("revisions")) == 2, "the engine has stored both")
        engine.terminate()
        self.assertEqual(json.loads(self.cli.finish(engine).stdout)["stored"], 2)

    def test_a_second_one_is_refused_however_old_the_first(self) -> None:
        self.start_engine()
        os.utime(self.cli.data / "engine.lock", (1, 1))
        refused = self.cli.run("run", "--for", 0.1)
        self.assertEqual(refused.returncode, 2)
        self.assertIn("already running", refused.stderr)

    def test_a_lock_that_a_crash_left_does_not_keep_it_out(self) -> None:
        lock = self.cli.data / "engine.lock"
        for content in ("", "1\npulldesk-cli\nthe-computer-s-old-name\n"):
            lock.write_text(content)
            os.utime(lock, (1, 1))
            self.cli.json("run", "--for", 0.1)

    def test_a_pull_takes_over_from_one_that_dies(self) -> None:
        engine = self.start_engine()
        self.cli.add(self.server.serve("/a.pdf", FILE.whole().cut(9000, Then.STALL), FILE))
        pull = self.cli.start("pull")
        wait_until(lambda: self.server.requests, "the transfer runs")
        engine.kill()
        self.cli.finish(engine)
        self.assertEqual(self.cli.finish(pull).returncode, 0)
        self.assertEqual(self.cli.stored(), {1: [FILE.body]})

    def test_a_crash_is_a_notice_until_it_is_marked_as_read(self) -> None:
        engine = self.start_engine()
        self.assertEqual(self.cli.json("status")["notices"], [])
        engine.kill()
        self.cli.finish(engine)
        self.cli.json("run", "--for", 0.1)
        (notice,) = self.cli.json("status")["notices"]
        self.assertEqual(notice["kind"], "crash")
        self.assertIn(notice["message"][:30], self.cli.run("status").stdout)
        self.assertEqual(self.cli.json("status", "--mark-read")["notices"], [notice])
        self.assertEqual(self.cli.json("status")["notices"], [])

    def test_a_backup_taken_while_it_ran_is_no_crash(self) -> None:
        self.cli.json("run", "--for", 0.1)
        self.cli.json("restore-backup", next((self.cli.data / "backups").iterdir()))
        self.cli.json("run", "--for", 0.1)
        self.assertEqual(self.cli.json("status")["notices"], [])

    def test_a_signal_stops_it_cleanly_and_the_work_stays(self) -> None:
        url = self.server.serve("/a.pdf", *[FILE.whole().cut(9000, Then.STALL)] * 2, FILE)
        self.cli.add(url, "--schedule", "every 1h")
        for count, stop in enumerate((signal.SIGTERM, signal.SIGINT), 1):
            engine = self.start_engine()
            wait_until(lambda: len(self.server.requests) == count, "the transfer runs")
            engine.send_signal(stop)
            done = self.cli.finish(engine)
            self.assertEqual((done.returncode, json.loads(done.stdout)["waiting"]), (0, 1))
        self.assertEqual({attempt["error_code"] for attempt in self.cli.json("attempts", 1)}, {"interrupted"})
        self.assertEqual(self.cli.json("pull")["stored"], 1)

    def test_max_wait_leaves_the_work_queued(self) -> None:
        self.cli.add(self.server.serve("/a.pdf", FILE.whole().cut(0, Then.STALL)))
        self.assertEqual(self.cli.json("pull", "--max-wait", 0.5, status=3)["waiting"], 1)
        self.assertEqual(self.cli.json("status")["queued"], 1)


class Database(CliCase):
    def assert_refused_and_left(self, words: str) -> str:
        path = self.cli.data / "pulldesk.db"
        before = path.read_bytes()
        for command in ("documents", "pull"):
            refused = self.cli.run(command)
            self.assertEqual(refused.returncode, 2)
            self.assertIn(words, refused.stderr)
        self.assertTrue(path.read_bytes() == before)
        return refused.stderr

    def test_a_damaged_one_is_left_alone_and_its_backup_offered(self) -> None:
        self.cli.json("run", "--for", 0.1)
        (backup,) = (self.cli.data / "backups").iterdir()
        path = self.cli.data / "pulldesk.db"
        sound = path.read_bytes()
        for damaged in (b"", b"not a database" * 99, sound[:8192], sound[:4096] + b"\xff" * (len(sound) - 4096)):
            path.write_bytes(damaged)
            self.assertIn(str(backup), self.assert_refused_and_left("damaged"))

    def test_a_newer_one_is_left_alone(self) -> None:
        with contextlib.closing(sqlite3.connect(self.cli.data / "pulldesk.db")) as database:
            database.execute("PRAGMA user_version = 9999")
        self.assert_refused_and_left("newer version")

    def test_first_starts_at_the_same_moment(self) -> None:
        for round_number in range(3):
            fresh = self.new_program(f"fresh-{round_number}")
            adds = [fresh.start("add", f"{self.server.origin}/{n}.pdf", "--type", "RFI") for n in range(8)]
            self.assertEqual([(done.returncode, done.stderr) for done in map(fresh.finish, adds)], [(0, "")] * 8)
            self.assertEqual(len(fresh.json("documents")), 8)


class Log(CliCase):
    def test_each_retry_is_a_warning(self) -> None:
        self.cli.add(self.server.serve("/a.pdf", Reply(503), Reply(500), FILE))
        self.assertEqual(self.cli.run("pull").stderr, "")
        first, second = (line for line in self.cli.log().splitlines() if "WARNING" in line)
        self.assertRegex(first, r"/a\.pdf.*attempt 1 of 3.*http_503")
        self.assertRegex(second, r"/a\.pdf.*attempt 2 of 3.*http_500")

    def test_it_rotates_and_old_ones_go(self) -> None:
        counts = []
        for _ in range(7):
            with (self.cli.data / "pulldesk.log").open("ab") as log:
                log.truncate(50 << 20)
            self.cli.json("pull")
            self.assertLess(len(self.cli.log()), 10_000)
            counts.append(len(list(self.cli.data.glob("pulldesk.log*"))))
        self.assertEqual(counts[0], 2)
        self.assertEqual(counts[-1], counts[-2])
