"""The options of a closeout pack, and what a backup says of itself."""

import socket
from datetime import date
from pathlib import Path

from support.case import CliCase
from support.samples import pdf
from support.server import File, Reply

RELEASED_BACKUP = Path(__file__).parents[1] / "released" / "fixture" / "backup.db"


class Closeout(CliCase):
    def setUp(self) -> None:
        super().setUp()
        self.cli.add(self.server.serve("/a.pdf", File(pdf("a"))))
        self.cli.add(self.server.serve("/gone.pdf", Reply(404)))
        self.cli.json("add", self.server.serve("/pay.pdf", File(pdf("pay"))), "--type=PAY_APP", "--project=Depot")
        self.cli.json("pull", status=1)
        self.cli.json("dismiss", 1, "--reason", "In dispute")

    def index_of(self, name: str) -> str:
        return (self.scratch / name / "Depot" / "index.html").read_text()

    def test_it_points_out_pay_applications_and_keeps_notes_out(self) -> None:
        self.assertIn("It includes 1 pay application.", self.cli.run("export", "closeout", self.scratch / "all").stdout)
        self.assertNotIn("In dispute", self.index_of("all"))

    def test_it_takes_options(self) -> None:
        options = ("--type=RFI", "--type=Drawings", "--current-only", "--with-notes", "--as-of", date.today())
        written = self.cli.json("export", "closeout", self.scratch / "some", *options)
        self.assertEqual((written["files"], written["gaps"], written["pay_applications"]), (1, 1, 0))
        for words in ("In dispute", "only these types: RFIs, Drawings", "Superseded revisions are left out", "as of"):
            self.assertIn(words, self.index_of("some"))

    def test_it_refuses_bad_options(self) -> None:
        for arguments, words in (
            (("closeout", "--type=Memo"), "Memo"),
            (("closeout", "--as-of=soon"), "--as-of"),
            (("closeout", "--as-of="), "today, or of a day before"),
            (("register", "--with-notes"), "only for closeout"),
        ):
            with self.subTest(arguments):
                refused = self.cli.run("export", arguments[0], self.scratch / "out.csv", arguments[1])
                self.assertEqual(refused.returncode, 2)
                self.assertIn(words, refused.stderr)
                self.assertFalse((self.scratch / "out.csv").exists())


class Backups(CliCase):
    def test_a_dry_run_describes_it_and_restores_nothing(self) -> None:
        self.cli.json("backup", self.scratch / "empty.db")
        self.cli.add(self.server.origin + "/a.pdf")
        backup = self.cli.json("restore-backup", self.scratch / "empty.db", "--dry-run")["backup"]
        self.assertEqual((backup["workstation"], backup["documents"]), (socket.gethostname(), 0))
        self.assertEqual(len(self.cli.json("documents")), 1)
        self.assertEqual(self.cli.json("restore-backup", self.scratch / "empty.db")["backup"], backup)

    def test_a_released_backup_tells_its_latest_activity(self) -> None:
        backup = self.cli.json("restore-backup", RELEASED_BACKUP, "--dry-run")["backup"]
        self.assertEqual((backup["made_at"], backup["made_by"], backup["workstation"]), (None, None, None))
        self.assertRegex(backup["latest_activity_at"], r"^20\d\d-")
        self.assertGreater(backup["revisions"], 10)
