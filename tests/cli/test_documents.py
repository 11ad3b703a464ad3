"""The commands for registers, projects and mistakes, also when they are killed halfway."""

import shutil

from support.case import CliCase
from support.kills import after_each_kill
from support.samples import pdf
from support.server import File

HEADER = "Project,Type,Drawing No.,Title,Rev,Drawn by,Link"


class Documents(CliCase):
    def row(self, number, label, project="Tower", title="Plan"):
        link = self.server.serve(f"/{number}_{label}.pdf", File(pdf(number + label))) if label else ""
        return f"{project},Drawing,{number},{title},{label},KT,{link}"

    def write(self, *lines):
        path = self.scratch / "register.csv"
        path.write_text("\n".join(lines) + "\n")
        return path

    def take(self, *rows):
        report = self.cli.json("import", self.write(HEADER, *rows))
        self.cli.json("pull")
        return report

    def check_kills(self, command, files):
        """After each kill the command is given again, as a person would, and the files must end up at `files`."""
        contents = sorted(self.cli.documents_on_disk().values())
        requests = len(self.server.requests)
        calls = []
        for cli, call in after_each_kill(self.scratch, lambda data: shutil.copytree(self.cli.data, data), *command):
            calls.append(call)
            with self.subTest(call):
                self.assertEqual(sorted(cli.documents_on_disk().values()), contents)
                cli.json("verify")
                self.assertIn(cli.run(*command).returncode, (0, 2))
                cli.json("project", "set", cli.json("project", "list")[0]["name"])  # It starts an engine.
                cli.stored()
                self.assertEqual(sorted(cli.documents_on_disk()), files)
        self.assertTrue(any(call.startswith("rename") and ".pdf" in call for call in calls), calls)
        self.assertEqual(len(self.server.requests), requests)

    def test_kills_during_a_rename(self):
        for label in "AB":
            self.take(self.row("A-101", label, "Twoer"))
        files = ["Tower/Drawings/A-101 - Plan.pdf", "Tower/Drawings/Superseded/A-101 - Plan (Rev A).pdf"]
        self.check_kills(("project", "rename", "Twoer", "Tower"), files)

    def test_kills_during_a_merge(self):
        self.take(self.row("A-101", "A"), self.row("A-101", "B"))
        files = ["Tower/Drawings/A-101 - Plan.pdf", "Tower/Drawings/Superseded/A-101 - Plan (Rev A).pdf"]
        self.check_kills(("merge", 1, 2), files)

    def test_kills_during_an_undo(self):
        self.take(self.row("A-101", "A"), self.row("A-102", "A"))
        wrong = self.take(self.row("A-101", "A", "Old bid"), self.row("A-102", "A", "Old bid"), self.row("Z-9", ""))
        files = ["Tower/Drawings/A-101 - Plan.pdf", "Tower/Drawings/A-102 - Plan.pdf"]
        self.check_kills(("undo-import", wrong["import_id"]), files)

    def test_an_import_says_what_it_read_and_changed(self):
        self.take(self.row("A-101", "A"))
        path = self.write(HEADER, self.row("A-101", "A", title="Section"), "Tower,Drawing,A-102,Roof,A,KT,see mail")
        shown = self.cli.run("import", path, "--dry-run").stdout
        for words in ("number=Drawing No.", "Ignored: Drawn by", "Section", "A-102"):
            self.assertIn(words, shown)
        report = self.cli.json("import", path, "--column", "ball_in_court=Drawn by", status=1)
        changes = [(change["field"], change["from"], change["to"]) for change in report["changes"]]
        self.assertEqual(changes, [("title", "Plan", "Section"), ("ball_in_court", "", "KT")])
        self.assertEqual((report["skipped"][0]["number"], report["skipped"][0]["title"]), ("A-102", "Roof"))
        self.assertEqual(self.cli.json("import", path, "--dry-run", status=1)["ignored_columns"], [])
        self.assertEqual(self.cli.json("import", path, "--forget", status=1)["ignored_columns"], ["Drawn by"])
        self.assertEqual(self.cli.json("undo-import", report["import_id"]), {"removed": 0, "restored": 1, "kept": 0})
        self.assertEqual([entry["to"] for entry in self.cli.json("history", "--document", 1)][-2:], ["Plan", ""])

    def test_an_expected_document_takes_a_file(self):
        expected = self.cli.json("expect", "--type", "spec", "--project", "Tower", "--number", "09 29 00",
                                 "--due-on", "2026-04-03", "--category", "Addendum")
        self.assertEqual((expected["url"], expected["status"], expected["due_on"]), ("", "expected", "2026-04-03"))
        (self.scratch / "mailed.pdf").write_bytes(pdf("mailed"))
        revision = self.cli.json("file", expected["id"], self.scratch / "mailed.pdf", "--revision-label", "P01")
        self.assertEqual((revision["revision_label"], revision["source"]), ("P01", "by_hand"))
        self.assertIn("/Tower/Specifications/09 29 00", revision["path"])
        (found,) = self.cli.json("documents", "--search", "addendum p01")
        self.assertEqual((found["status"], found["received_at"]), ("by_hand", revision["stored_at"]))
        self.assertEqual(self.cli.json("remove", 1), {"removed": 1})
        self.assertEqual([len(self.cli.json("documents", *more)) for more in ((), ("--removed",))], [0, 1])
        self.assertEqual(self.cli.json("unremove", 1), {"unremoved": 1})

    def test_a_set_up_carries_projects_facts_and_expected_documents(self):
        self.take(self.row("A-101", "A"), self.row("A-102", ""))
        self.cli.json("project", "set", "Tower", "--folder", "2026/Tower", "--contact", "Architect=a@example.com")
        self.cli.json("project", "close", "Tower")
        self.cli.json("export", "setup", self.scratch / "setup.json")
        other = self.new_program("other")
        for _ in range(2):
            other.json("import-setup", self.scratch / "setup.json")
        self.assertEqual(other.json("project", "list"), self.cli.json("project", "list"))
        other.json("project", "reopen", "Tower")
        documents = [(each["revision_label"], each["status"]) for each in other.json("documents")]
        self.assertEqual(documents, [("A", "not_checked"), ("", "expected")])

    def test_folders_and_the_archive_move_when_asked(self):
        self.take(self.row("A-101", "A"))
        shown = self.cli.run("config", "folder-template", "{type}/{project}", "--dry-run").stdout
        self.assertIn("Drawings/Tower", shown)
        self.assertEqual(self.cli.json("config")["folder-template"], "{project}/{type}")
        self.cli.json("config", "folder-template", "{type}/{project}", "--move")
        self.cli.archive = self.scratch / "share"
        self.cli.json("config", "archive-dir", self.cli.archive, "--move")
        self.assertEqual(list(self.cli.documents_on_disk()), ["Drawings/Tower/A-101 - Plan.pdf"])
        self.assertEqual(self.cli.json("pull")["unchanged"], 1)
