"""Trouble with the disk holds the archive, spends no attempts, and passes by itself."""

import errno
import shutil
import subprocess

from support.case import CliCase
from support.faults import Faults
from support.program import Record, wait_until
from support.samples import pdf
from support.server import File, Reply, Request, Then

OLD, NEW = File(pdf("old")), File(pdf("new"))


class Workstation(CliCase):
    def setUp(self) -> None:
        super().setUp()
        self.faults = Faults(self.scratch)
        self.cli.archive = self.scratch / "share"
        self.cli.json("config", "archive-dir", self.cli.archive)
        self.cli.json("policy", "all", "--max-attempts", 1)
        self.cli.add(self.server.serve("/a.pdf", OLD, NEW))
        self.cli.json("pull")

    def start_pull(self) -> "subprocess.Popen[str]":
        self.start_engine(self.faults.environment)
        return self.cli.start("pull")

    def await_hold(self, words: str) -> Record:
        wait_until(lambda: self.cli.json("status")["holds"], "there is a hold")
        (hold,) = self.cli.json("status")["holds"]
        self.assertEqual(hold["scope"], "archive")
        self.assertIn(words, hold["reason"])
        return dict(hold)

    def await_recovery(self) -> None:
        wait_until(lambda: len(self.cli.json("revisions")) == 2, "the new revision is stored")
        self.assertEqual(self.cli.stored(), {1: [OLD.body, NEW.body]})
        self.assertEqual(self.cli.json("dead-letters", "--state", "all") + self.cli.json("status")["holds"], [])

    def check_hold(self, calls: str, error: int, words: str) -> None:
        self.faults.fail(calls, error, "/share/")
        self.start_pull()
        self.await_hold(words)
        self.assertEqual(self.cli.stored(), {1: [OLD.body]})
        self.assertLessEqual(len(self.server.requests), 2)
        self.faults.mend()
        self.await_recovery()

    def test_no_space_at_a_write(self) -> None:
        def fill_the_disk(request: Request) -> Reply:
            self.faults.fail("write", errno.ENOSPC, "/share/")
            self.server.serve("/a.pdf", NEW)
            return NEW(request)

        self.server.serve("/a.pdf", fill_the_disk)
        self.start_pull()
        self.await_hold("is full")
        self.assertEqual(self.cli.stored(), {1: [OLD.body]})
        self.faults.mend()
        self.await_recovery()

    def test_a_file_too_large_for_the_disk_holds_only_itself(self) -> None:
        size = 4 * shutil.disk_usage(self.scratch).total
        self.cli.json("config", "max-file-size", 2 * size)
        self.cli.json("pull", 1)
        self.faults.fail("write", errno.ENOSPC, "/.pulldesk/2-")
        self.start_engine(self.faults.environment)
        start_of_a_huge_file = Reply(200, pdf("huge") + bytes(4 << 20), {"Content-Length": str(size)}, then=Then.STALL)
        large = self.cli.add(self.server.serve("/large.pdf", start_of_a_huge_file))
        self.cli.start("pull", large)
        self.await_hold("Smaller files are still pulled")

        small = self.cli.add(self.server.serve("/small.pdf", NEW))
        self.assertEqual(self.cli.json("pull", small)["stored"], 1)
        held = [row["id"] for row in self.cli.json("documents") if row["hold"]]
        self.assertEqual(held, [large])
        self.cli.json("cancel", large)
        wait_until(lambda: not self.cli.json("status")["holds"], "the hold ends with its pull")

    def test_max_wait_holds_beside_an_engine_whose_files_cannot_be_put_in_place(self) -> None:
        self.faults.fail("rename", errno.ENOSPC, "/RFIs/")
        self.start_engine(self.faults.environment)
        self.assertEqual(self.cli.json("pull", "--max-wait", 1, status=3)["waiting"], 1)

    def test_a_read_only_project_folder_shows_on_its_documents(self) -> None:
        self.faults.fail("create rename remove", errno.EROFS, "/RFIs/")
        self.start_pull()
        wait_until(lambda: "Read-only" in self.cli.run("documents").stdout, "the list gives the reason")
        self.assertEqual(self.cli.json("documents")[0]["status"], "behind")
        self.assertEqual(self.cli.json("export", "closeout", self.scratch / "pack")["gaps"], 1)
        self.faults.mend()
        self.await_recovery()
        wait_until(lambda: self.cli.json("documents")[0]["status"] == "current", "it is current again")

    def test_no_space_at_the_flush(self) -> None:
        self.check_hold("flush", errno.ENOSPC, "is full")

    def test_no_quota_at_the_close(self) -> None:
        self.check_hold("close", errno.EDQUOT, "is full")

    def test_a_share_that_fails_each_flush(self) -> None:
        self.check_hold("flush", errno.EIO, "cannot be written")

    def test_nothing_is_renamed_before_the_database_is_flushed(self) -> None:
        def break_the_disk(request: Request) -> Reply:
            self.faults.fail("flush", errno.EIO, ".db-wal")
            self.server.serve("/a.pdf", NEW)
            return NEW(request)

        self.server.serve("/a.pdf", break_the_disk)
        self.start_pull()
        wait_until(lambda: "The database failed" in self.cli.log(), "the fault is logged")
        self.assertEqual(self.cli.stored(), {1: [OLD.body]})
        self.faults.mend()
        self.await_recovery()

    def test_a_read_only_archive(self) -> None:
        self.check_hold("create rename remove", errno.EROFS, "Read-only")

    def test_a_vanished_archive_is_waited_for_and_not_made_anew(self) -> None:
        away = self.cli.archive.rename(self.scratch / "away")
        self.assertEqual(self.cli.json("pull", "--max-wait", 1, status=3)["waiting"], 1)
        self.start_engine()
        self.await_hold("missing")
        self.assertFalse(self.cli.archive.exists())
        self.assertEqual(len(self.server.requests), 1)
        away.rename(self.cli.archive)
        self.await_recovery()

    def test_also_one_that_leaves_an_empty_mount_point_during_a_transfer(self) -> None:
        def unmount(request: Request) -> Reply:
            self.cli.archive.rename(self.scratch / "away")
            self.cli.archive.mkdir()
            self.server.serve("/a.pdf", NEW)
            return NEW(request)

        self.server.serve("/a.pdf", unmount)
        self.start_pull()
        self.await_hold("Is its drive connected?")
        self.assertEqual(list(self.cli.archive.iterdir()), [])
        (self.scratch / "away").replace(self.cli.archive)
        self.await_recovery()

    def check_lock(self, path_part: str) -> None:
        self.faults.fail("rename", errno.EACCES, path_part)
        self.start_pull()
        wait_until(lambda: len(self.faults.hits()) >= 2, "two renames are denied")
        self.assertIn(OLD.body, self.cli.documents_on_disk().values())
        self.faults.mend()
        self.await_recovery()
        self.assertEqual(len(self.server.requests), 2)

    def test_a_locked_old_file_means_a_later_rename_and_no_new_download(self) -> None:
        self.check_lock("/Superseded/")

    def test_so_does_a_locked_new_one(self) -> None:
        self.check_lock("/RFIs/a.pdf")

    def test_a_second_data_folder_keeps_out_of_an_archive_in_use(self) -> None:
        self.start_engine()
        wait_until(lambda: self.cli.working_files("in-use.json"), "the archive is claimed")
        colleague = self.new_program("colleague")
        colleague.json("config", "archive-dir", self.cli.archive)
        colleague.add(self.server.serve("/b.pdf", NEW))
        colleague.json("pull", status=3)
        self.assertIn(str(self.cli.data), colleague.json("status")["holds"][0]["reason"])

    def test_one_working_file_that_cannot_be_flushed_fails_no_other(self) -> None:
        others = [self.cli.add(self.server.serve(f"/{name}.pdf", File(pdf(name)))) for name in "bc"]
        self.faults.fail("flush", errno.ENOENT, "/.pulldesk/1-")
        self.cli.json("pull", status=1, env=self.faults.environment)
        self.assertEqual([letter["document_id"] for letter in self.cli.json("dead-letters")], [1])
        self.assertEqual([len(self.cli.json("attempts", document)) for document in others], [1, 1])

    def test_a_file_that_was_renamed_only_in_case_blocks_no_revision(self) -> None:
        (stored,) = self.cli.archive.glob("*/*/*.pdf")
        stored.rename(stored.with_name(stored.name.upper()))
        self.assertEqual(self.cli.json("pull")["stored"], 1)
        self.assertCountEqual(self.cli.documents_on_disk().values(), [OLD.body, NEW.body])

    def test_an_archive_that_was_moved_is_used_where_it_now_is(self) -> None:
        self.cli.archive = shutil.move(self.cli.archive, self.scratch / "moved")
        chosen = self.cli.run("config", "archive-dir", self.cli.archive)
        self.assertEqual((chosen.returncode, chosen.stderr), (0, ""))
        self.cli.json("pull")
        self.assertEqual(self.cli.stored(), {1: [OLD.body, NEW.body]})

    def test_choosing_a_folder_without_the_stored_files_says_where_they_are(self) -> None:
        chosen = self.cli.run("config", "archive-dir", self.scratch / "empty")
        self.assertEqual(chosen.returncode, 0)
        self.assertIn(f"Copy them over from {self.cli.archive}", chosen.stderr)
