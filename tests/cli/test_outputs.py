"""What must not reach an output: the signatures of tracked links, and control codes in outside text."""

import json
import re
import zipfile
from pathlib import Path

from support.case import CliCase
from support.samples import pdf
from support.server import File, Raw, Reply

CONTROL_CODE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)")
# As JSON, a workbook and XML would escape one.
ESCAPED_CODE = re.compile(r"(\\u|_x)(00[0189].|007f|202[a-e])|&#x?\w+;", re.IGNORECASE)


def texts_in(folder: Path) -> dict[str, str]:
    """Each file's name and text, and that of each part of a workbook. A stored document gives only its name."""
    texts = {}
    for path in filter(Path.is_file, folder.rglob("*")):
        name = str(path.relative_to(folder))
        if path.suffix == ".xlsx":
            with zipfile.ZipFile(path) as workbook:
                content = b"".join(map(workbook.read, workbook.namelist()))
        else:
            content = b"" if path.suffix == ".pdf" else path.read_bytes()
        texts[name] = name + "\n" + content.decode()
    return texts


class SignedLinks(CliCase):
    def setUp(self) -> None:
        super().setUp()
        self.out = self.scratch / "out"
        self.out.mkdir()

    def test_no_signature_is_in_a_pack_or_the_log(self) -> None:
        stored = self.server.serve("/a.pdf", Reply(503), File(pdf("a"))) + "?X-Amz-Signature=SECRET0001"
        self.cli.add(stored, "--title", stored)
        self.cli.add(self.server.serve("/s/SECRET0002abcdef/b.pdf", Reply(500)) + "?t=SECRET3")
        self.cli.add(self.server.serve("/share/SECRET0004abcdef", File(pdf("nameless"))))
        echo = Raw([b"HTTP/1.1 403 SECRET0005 has expired\r\nContent-Length: 0\r\n\r\n"])
        self.cli.add(self.new_server().serve("/c.pdf", echo) + "?sig=SECRET0005")
        self.cli.json("pull", status=1)
        (letter,) = self.cli.json("dead-letters", "--error-code", "http_403")
        self.cli.json("note", letter["id"], f"Try {self.server.origin}/d/SECRET0006abcdef/c.pdf instead.")
        self.cli.json("dismiss", letter["id"], "--reason", "The key SECRET0005 is void.")
        self.assertEqual(self.cli.json("export", "closeout", self.out, "--project", "Depot", "--with-notes")["files"], 2)

        texts = texts_in(self.out) | {"log": self.cli.log()}
        self.assertEqual([name for name, text in texts.items() if "secret" in text.lower()], [])
        for name in ("index.html", "Register.xlsx", "History.xlsx", "log"):
            self.assertIn("/s/(hidden)/b.pdf", texts[name])

    def test_an_export_that_holds_one_says_so(self) -> None:
        plain = self.server.origin + "/plain.pdf"
        self.cli.add(plain)
        self.assertIn("no secrets", self.cli.run("export", "setup", self.out / "setup.json").stdout)
        self.assertNotIn("signature", self.cli.run("export", "register", self.out / "register.csv").stdout)

        signed = self.server.origin + "/s/k2j4h5g6f7d8s9a/b.pdf"
        self.cli.add(signed)
        self.cli.json("pull", status=1)
        for what in ("setup", "register", "history", "dead-letters"):
            with self.subTest(what):
                path = self.out / f"{what}.json"
                said = self.cli.run("export", what, path).stdout
                self.assertIn("1 link that may carry a signature", said)
                self.assertNotIn("no secrets", said)
                self.assertEqual(self.cli.json("export", what, path)["signed_links"], 1)
                self.assertIn(signed, path.read_text())


class ControlCodes(CliCase):
    def test_none_reaches_any_output(self) -> None:
        nasty = "in\x1b[2J\x07\x7f\x9b31m\u202e\rband"
        self.cli.environment["TOKEN"] = "made-up-token"
        register = self.scratch / "register.json"
        name = "attachment; filename*=UTF-8''in%1B%5B2J%C2%9B%E2%80%AEband.pdf"
        stored = self.server.serve("/a.pdf", File(pdf(), {"Content-Disposition": name}))
        failed = self.server.serve("/b.pdf", Reply(403, nasty.encode(), {"X-Cause": "in\x9bband"}))
        rows = [{"url": stored}, {"url": failed, "project": nasty, "number": nasty, "title": nasty}, {"url": nasty}]
        register.write_text(json.dumps(rows))
        self.cli.run("import", register, "--type", "RFI")
        account = ("--kind=procore", "--base-url", self.server.origin, "--token-env=TOKEN", "--company=1")
        self.cli.json("account", "add", "GC", *account)
        self.server.serve("/rest/v1.1/projects", Reply(200, json.dumps([{"id": 5, "name": nasty}]).encode()))
        self.server.serve("/rest/v1.0/projects/5/rfis", Reply(403, json.dumps({"errors": nasty}).encode()))
        self.cli.json("watch", "GC", 5, "--type", "RFI")
        self.cli.json("pull", status=1)
        self.cli.json("note", 1, nasty)

        (out := self.scratch / "out").mkdir()
        commands = ["documents", "revisions", "attempts 2", "dead-letters", "events", "watches", "projects GC"]
        refusals = [["import", str(register), "--type=RFI"], ["pull", "--project", nasty + "?"]]
        for command in [*map(str.split, commands), *refusals]:
            self.cli.run(*command)
            self.cli.run("--json", *command)
        for what in ("register", "history", "dead-letters"):
            for extension in ("csv", "xlsx", "json"):
                self.cli.json("export", what, out / f"{what}.{extension}")
        self.cli.json("export", "setup", out / "setup.json")
        self.cli.json("export", "closeout", out / "pack")

        texts = texts_in(out) | {"terminal": self.cli.printed, "log": self.cli.log()}
        found = {name: CONTROL_CODE.findall(text) + ESCAPED_CODE.findall(text) for name, text in texts.items()}
        self.assertEqual({name: codes for name, codes in found.items() if codes}, {})
        for name in ("terminal", "log", "history.xlsx", "dead-letters.csv", "setup.json"):
            self.assertIn("band", texts[name])
