"""Revisions and names in the archive."""

import gzip

from support.case import CliCase
from support.samples import pdf
from support.server import File, Reply

A, B = pdf("a"), pdf("b")


class Revisions(CliCase):
    def outcomes(self, pulls: int) -> list[str]:
        return ["stored" if self.cli.json("pull")["stored"] else "unchanged" for _ in range(pulls)]

    def test_a_bare_304_erases_nothing(self) -> None:
        self.cli.add(self.server.serve("/a.pdf", File(A)))
        self.cli.json("pull")
        path = self.cli.archive / "Depot/RFIs/a.pdf"
        written = path.stat().st_mtime_ns
        self.assertEqual(self.outcomes(2), ["unchanged"] * 2)
        self.assertEqual(self.server.header_values("if-none-match"), [None, File(A).etag, File(A).etag])
        self.assertEqual(path.stat().st_mtime_ns, written)

    def test_the_hash_decides_what_is_a_revision(self) -> None:
        packed = Reply(200, gzip.compress(A), {"ETag": '"x-gzip"', "Content-Encoding": "gzip"})
        self.cli.add(self.server.serve("/a.pdf", packed, Reply(200, A, {"ETag": 'W/"x"'}), Reply(200, A)))
        self.assertEqual(self.outcomes(3), ["stored", "unchanged", "unchanged"])
        self.assertEqual(self.cli.stored(), {1: [A]})
        self.assertEqual(self.cli.working_files(), [])

    def test_earlier_revisions_move_to_superseded(self) -> None:
        self.cli.add(self.server.serve("/a.pdf", File(A), File(B), File(A)))
        self.assertEqual(self.outcomes(3), ["stored"] * 3)
        self.assertEqual(self.cli.stored(), {1: [A, B, A]})
        names = {"a.pdf": A, "Superseded/a (version 1).pdf": A, "Superseded/a (version 2).pdf": B}
        self.assertEqual(self.cli.documents_on_disk(), {f"Depot/RFIs/{name}": body for name, body in names.items()})
        self.assertEqual([revision["current"] for revision in self.cli.json("revisions")], [False, False, True])

    def test_a_deleted_file_comes_back_as_the_same_revision(self) -> None:
        self.cli.add(self.server.serve("/a.pdf", File(A)))
        self.cli.json("pull")
        (self.cli.archive / "Depot/RFIs/a.pdf").unlink()
        self.cli.json("pull")
        self.assertEqual(self.server.header_values("if-none-match"), [None, None])
        self.assertEqual(self.cli.stored(), {1: [A]})

    def test_an_edited_file_is_kept(self) -> None:
        self.cli.add(self.server.serve("/a.pdf", File(A), File(A), File(B)))
        self.cli.json("pull")
        (self.cli.archive / "Depot/RFIs/a.pdf").write_bytes(b"marked up")
        self.cli.json("pull")
        self.assertEqual(list(self.cli.documents_on_disk().values()), [b"marked up"])
        self.cli.json("pull")
        self.assertCountEqual(self.cli.documents_on_disk().values(), [b"marked up", B])

    def test_a_pinned_version_is_never_replaced(self) -> None:
        self.cli.add(self.server.serve("/a.pdf", File(A), File(B), File(B).whole()), "--if-match", File(A).etag)
        self.cli.json("pull")
        self.pull_fails("http_412")
        self.pull_fails("http_412", "pinned")
        self.assertEqual(self.cli.stored(), {1: [A]})


class Names(CliCase):
    def add_served_as(self, disposition: str, *options: object) -> None:
        number = len(self.cli.json("documents"))
        file = File(pdf(disposition + str(number)), {"Content-Disposition": disposition})
        self.cli.add(self.server.serve(f"/{number}/download", file), *options)

    def paths(self) -> list[str]:
        """By document, after a pull."""
        self.cli.json("pull")
        self.cli.stored()
        current = sorted((each["document_id"], each["path"]) for each in self.cli.json("revisions") if each["current"])
        return [path.removeprefix(f"{self.cli.archive}/") for _, path in current]

    def test_namesakes_get_distinct_names_that_last(self) -> None:
        self.server.serve("/get", lambda request: Reply(body=pdf(f"{request.target}{request.at}")))
        for path in ("/A-101.pdf", "/a-101.pdf"):
            self.cli.add(self.server.serve(path, File(pdf(path)), File(pdf(path + "2"))))
        for number in range(6):
            self.cli.add(f"{self.server.origin}/get?id={number}")
        first = self.paths()
        self.assertEqual(len({path.lower() for path in first}), 8)
        self.assertEqual(self.paths(), first)
        self.assertEqual(len(self.cli.documents_on_disk()), 16)

    def test_files_that_someone_put_there_are_not_replaced(self) -> None:
        theirs = {"Depot/RFIs/A.PDF": b"mine", "Depot/RFIs/Superseded/a (1) (version 1).pdf": b"mine too"}
        (self.cli.archive / "Depot/RFIs/Superseded").mkdir(parents=True)
        for path, content in theirs.items():
            (self.cli.archive / path).write_bytes(content)
        self.cli.add(self.server.serve("/a.pdf", File(A), File(B)))
        self.cli.json("pull")
        self.cli.json("pull")
        files = self.cli.documents_on_disk()
        self.assertEqual({path: files.pop(path) for path in theirs}, theirs)
        self.assertCountEqual(files.values(), [A, B])
        self.assertEqual(files["Depot/RFIs/a (1).pdf"], B)

    def test_names_and_folders_are_valid_on_windows(self) -> None:
        for name in ("RFI 12: Slab.pdf", "aux.pdf", "../../up.pdf", 'a<b>|?*.pdf', "x" * 249 + ".pdf"):
            self.add_served_as(f'attachment; filename="{name}"')
        for project in ("Rev A ", "Rev A.", "aux", "..", "C:\\Windows", ".pulldesk", "p" * 270):
            self.add_served_as('attachment; filename="a.pdf"', "--project", project)
        for ending in "12":
            self.add_served_as("attachment", "--title", "図面" * 100 + ending)
        paths = self.paths()
        self.assertEqual(len(paths), 14)
        for path in paths:
            self.assertRegex(path, r"^[^/]+/RFIs/[^/]+\.pdf$")
            self.assertLessEqual(len(f"{self.cli.archive}/{path}"), 259)
            for part in path.split("/"):
                self.assertNotRegex(part, r'(?i)[<>:"\\|?*]|[ .]$|^aux(\.|$)')

    def test_the_name_that_the_server_gives(self) -> None:
        self.add_served_as('attachment; filename="a.pdf";')
        self.add_served_as('attachment; filename="Façade 1.pdf"'.encode().decode("latin-1"))
        self.add_served_as('attachment; filename="Façade 2.pdf"')
        self.add_served_as("attachment; filename=x.pdf; filename*=UTF-8''Fa%C3%A7ade%203.pdf")
        names = ["a.pdf", "Façade 1.pdf", "Façade 2.pdf", "Façade 3.pdf"]
        self.assertEqual(self.paths(), [f"Depot/RFIs/{name}" for name in names])
        self.assertCountEqual([revision["original_name"] for revision in self.cli.json("revisions")], names)

    def test_the_template(self) -> None:
        self.cli.json("config", "name-template", "{project} {number} {title}")
        self.cli.add(self.server.serve("/a.pdf", File(A)), "--number", "014", "--title", "Slab edge")
        self.assertEqual(self.paths(), ["Depot/RFIs/Depot 014 Slab edge.pdf"])
