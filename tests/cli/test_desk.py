"""Findings, assignment, and the revisions since or as of a time."""

import csv
from datetime import date, datetime, timedelta

from support.case import CliCase
from support.samples import pdf
from support.server import File, Reply


class Findings(CliCase):
    def setUp(self):
        super().setUp()
        self.document = self.cli.add(self.server.serve("/a.pdf", File(pdf("a"))), "--number", "007")
        self.cli.json("pull")

    def raise_it(self, *options, code="low_confidence", message="Amount read at 0.81"):
        return self.cli.json("raise", self.document, "--code", code, "--message", message, *options)

    def findings(self, *options):
        return self.cli.json("dead-letters", "--origin", "finding", *options)

    def test_released_programs_see_no_finding(self):
        asked = (("dead-letters", "--state", "all"), ("events",), ("documents",))
        before = [self.cli.json(*command) for command in asked]
        # A code of our own must not pass for that failure.
        finding = self.raise_it(code="sign_in_required")
        self.assertEqual([self.cli.json(*command) for command in asked], before)
        status = self.cli.json("status")
        self.assertEqual((status["open_dead_letters"], status["open_findings"]), (0, 1))
        self.assertEqual(self.cli.json("requeue", "--all"), {"requeued": 0})
        self.assertEqual(self.cli.json("requeue", finding["id"]), {"requeued": 0})
        self.assertEqual(self.cli.json("export", "dead-letters", self.scratch / "out.csv")["rows"], 0)
        (event,) = self.cli.json("events", "--origin", "all")
        self.assertEqual((event["action"], event["error_code"]), ("raised", "sign_in_required"))

    def test_a_key_updates_and_a_resolved_one_opens_anew(self):
        first = self.raise_it("--key", "amount")
        again = self.raise_it("--key", "amount", message="Amount read at 0.62")
        other = self.raise_it("--key", "date", code="missing_field")
        self.assertEqual((again["id"], again["exception"], again["origin"]), (first["id"], "Amount read at 0.62", "finding"))
        self.assertEqual([each["id"] for each in self.findings("--error-code", "missing_field")], [other["id"]])
        self.assertEqual(self.cli.json("resolve", first["id"], "--note", "Checked"), {"resolved": 1})
        self.assertEqual(self.cli.json("resolve", first["id"], "--note", "Checked"), {"resolved": 0})
        self.assertNotIn(self.raise_it("--key", "amount")["id"], (first["id"], other["id"]))

    def test_a_dismissal_stands_until_the_revision_changes_and_no_pull_closes_it(self):
        finding = self.raise_it("--revision", 1)
        self.cli.json("dismiss", finding["id"], "--reason", "It is right")
        self.assertEqual(self.raise_it("--revision", 1)["state"], "dismissed")
        self.cli.json("restore", finding["id"])
        self.server.serve("/a.pdf", File(pdf("b")))
        self.assertEqual(self.cli.json("pull")["stored"], 1)
        self.assertEqual(len(self.findings()), 1)
        self.cli.json("snooze", finding["id"], "--for", "2d")
        self.assertEqual(self.raise_it("--revision", 1)["state"], "snoozed")
        renewed = self.raise_it()
        self.assertEqual((renewed["state"], renewed["snoozed_until"], renewed["revision_id"]), ("open", None, 2))

    def test_it_follows_its_document(self):
        self.raise_it("--revision", 1)
        self.cli.json("remove", self.document)
        self.assertEqual((self.findings(), self.cli.json("status")["open_findings"]), ([], 0))
        self.cli.json("unremove", self.document)
        kept = self.cli.json("expect", "--type", "RFI", "--project", "Depot", "--number", "008")["id"]
        self.cli.json("merge", kept, self.document)
        self.assertEqual([each["document_id"] for each in self.findings()], [kept])
        self.cli.json("undo")
        self.assertEqual([each["document_id"] for each in self.findings()], [self.document])

    def test_bad_input_names_the_cause(self):
        self.cli.add(self.server.serve("/b.pdf", Reply(403)))
        letter = self.pull_fails("http_403")["id"]
        finding = self.raise_it()["id"]
        for command, words in (
            (("raise", 99, "--code=c", "--message=m"), "no document 99"),
            (("raise", 1, "--message=m"), "needs a code"),
            (("raise", 1, "--code=c"), "needs a message"),
            (("raise", 1, "--code", "c" * 201, "--message=m"), "200 characters"),
            (("raise", 2, "--code=c", "--message=m", "--revision=1"), "no revision"),
            (("resolve", letter, "--note=x"), "failed pull"),
            (("resolve", finding, "--note= "), "what was checked"),
            (("resolve", finding, "--file", self.cli.json("revisions")[0]["path"]), "is a finding"),
            (("assign", finding), "--to"),
            (("dead-letters", "--origin=other"), "pull, finding, all"),
        ):
            with self.subTest(command):
                done = self.cli.run(*command)
                self.assertEqual(done.returncode, 2)
                self.assertIn(words, done.stderr)
        self.assertEqual(len(self.cli.json("dead-letters", "--origin=all")), 2)

    def test_assignment_and_notes_reach_the_export(self):
        self.cli.add(self.server.serve("/b.pdf", Reply(403)))
        letter = self.pull_fails("http_403")["id"]
        self.assertEqual(self.cli.json("assign", letter, self.raise_it()["id"], "--to", "Site office"), {"assigned": 2})
        self.cli.json("note", letter, "=Asked twice")
        self.pull_fails("http_403")
        self.assertEqual(len(self.cli.json("dead-letters", "--origin=all", "--assignee=site OFFICE")), 2)
        self.cli.json("export", "dead-letters", self.scratch / "out.csv")
        (row,) = csv.DictReader((self.scratch / "out.csv").read_text(encoding="utf-8-sig").splitlines())
        self.assertEqual(row["Assigned to"], "Site office")
        self.assertTrue(row["Notes"].endswith(": =Asked twice"))
        self.cli.json("assign", letter, "--to", "")
        self.assertEqual(self.cli.json("dead-letters", "--assignee=Site office"), [])
        self.assertIsNone(self.cli.json("dead-letters")[0]["assignee"])


class Revisions(CliCase):
    def listed(self, *options):
        return [(each["document_id"], each["sequence"]) for each in self.cli.json("revisions", *options)]

    def test_since_and_as_of(self):
        self.cli.add(self.server.serve("/a.pdf", File(pdf("a"))))
        self.cli.json("pull")
        self.cli.add(self.server.serve("/b.pdf", File(pdf("b"))), "--project", "Tower")
        self.cli.json("pull")
        self.server.serve("/a.pdf", File(pdf("a2")))
        self.cli.json("pull")
        first, second, third = (each["stored_at"] for each in self.cli.json("revisions"))
        self.assertEqual(self.listed("--since", third), [(1, 2)])
        self.assertEqual(self.listed("--as-of", first), [(1, 1)])
        self.assertEqual(self.listed("--as-of", second), [(1, 1), (2, 1)])
        self.assertEqual(self.listed("--as-of", third, "--project", "depot"), [(1, 2)])

        day = date.fromisoformat(third[:10])
        self.cli.environment["TZ"] = "UTC"
        self.assertEqual(self.listed("--as-of", day), [(2, 1), (1, 2)])
        self.assertEqual(self.listed("--since", day + timedelta(days=1)), [])
        self.assertEqual(len(self.listed("--since", "yesterday")), 3)
        self.assertEqual(self.listed("--as-of", "1h"), [])
        self.assertIn("is not a time", self.cli.run("revisions", "--since", datetime.now().strftime("%Y%m%d")).stderr)
