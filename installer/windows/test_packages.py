"""The Windows installer and ZIP, used as a person would use them. test-under-wine.sh runs this."""

import contextlib
import hashlib
import json
import os
import re
import select
import shutil
import ssl
import struct
import subprocess
import tempfile
import time
import unittest
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

from scene import FIXTURE, Vendors, load
from support.network import Authority
from support.postgres import Postgres
from support.program import PATIENCE, wait_until
from support.samples import drawing, pdf
from support.server import File, Framing, Reply, Server, Then, redirect

PACKAGES = Path(os.environ["PULLDESK_PACKAGES"])
SETUP = next(PACKAGES.glob("*-setup.exe"))
DRIVES = Path(os.environ["WINEPREFIX"], "dosdevices")
USER = next(folder for folder in (DRIVES / "c:/users").iterdir() if folder.name != "Public")
INSTALLED = USER / "AppData/Local/Programs/Pulldesk"
DATA = USER / "AppData/Local/Pulldesk"
SHORTCUT = USER / "AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Pulldesk.lnk"
RUN_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Run"
UNINSTALL_KEY = r"HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Pulldesk"
EVERYONES_FOLDER = DRIVES / "c:/Program Files/Pulldesk"
EVERYONES_SHORTCUT = DRIVES / "c:/ProgramData/Microsoft/Windows/Start Menu/Programs/Pulldesk.lnk"
EVERYONES_UNINSTALL_KEY = UNINSTALL_KEY.replace("HKCU", "HKLM")


def run(*command: object, text: str = "") -> "subprocess.CompletedProcess[str]":
    words = list(map(str, command))
    return subprocess.run(words, input=text, capture_output=True, encoding="utf-8", timeout=5 * PATIENCE)


def on_this_machine(path: str) -> Path:
    """The file that Wine knows by this name."""
    path = path.replace("\\", "/")
    return DRIVES / "unc" / path[2:] if path.startswith("//") else DRIVES / (path[:2].lower() + path[2:])


def registry_value(key: str, name: str) -> str | None:
    found = re.search(r"REG_SZ\s+(.*)", run("wine", "reg", "query", key, "/v", name).stdout)
    return found[1].strip() if found else None


def root_store_key(certificate: Path) -> str:
    fingerprint = hashlib.sha1(ssl.PEM_cert_to_DER_cert(certificate.read_text())).hexdigest().upper()
    return rf"HKLM\Software\Microsoft\SystemCertificates\Root\Certificates\{fingerprint}"


def add_to_root_store(certificate: Path) -> None:
    """As a group policy would. The value is a list of properties: 3 is the fingerprint, and 32 the certificate."""
    encoded = ssl.PEM_cert_to_DER_cert(certificate.read_text())
    fingerprint = hashlib.sha1(encoded).digest()
    blob = b"".join(struct.pack("<III", id, 1, len(value)) + value for id, value in [(3, fingerprint), (32, encoded)])
    key = root_store_key(certificate)
    run("wine", "reg", "add", key, "/v", "Blob", "/t", "REG_BINARY", "/d", blob.hex(), "/f").check_returncode()


def issue_whole_chain(authority: Authority) -> ssl.SSLContext:
    """Qt hands its authorities over as a PKCS #12 file without a key, which Wine cannot read. So this server sends the
    whole chain, and Qt has only to know its root."""
    tls = authority.issue()
    folder = authority.certificate.parent
    (folder / "chain.pem").write_bytes((folder / "server.pem").read_bytes() + authority.certificate.read_bytes())
    tls.load_cert_chain(folder / "chain.pem", folder / "server.key")
    return tls


def files_in(folder: Path) -> dict[Path, str]:
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): hashlib.sha256(path.read_bytes()).hexdigest() for path in paths}


def uninstall(folder: Path = INSTALLED, key: str = UNINSTALL_KEY) -> None:
    run("wine", folder / "uninstall.exe", "/S")
    # It hands over to a copy of itself, and returns at once.
    wait_until(lambda: registry_value(key, "DisplayName") is None, "the uninstaller has ended")


class NotifyingSocket(ssl.SSLSocket):
    """Sends close_notify and hangs up without waiting for the answer, as web servers do. Python's own sends none."""

    def close(self) -> None:
        with contextlib.suppress(OSError, ValueError):
            select.select([], [self], [], PATIENCE)
            self.setblocking(False)
            self.unwrap()
        super().close()


class PackageCase(unittest.TestCase):
    program = INSTALLED / "pulldesk-cli.exe"

    def setUp(self) -> None:
        self.addCleanup(shutil.rmtree, DATA, ignore_errors=True)
        self.scratch = Path(self.enterContext(tempfile.TemporaryDirectory(dir=DRIVES / "c:")))
        self.server = self.new_server()

    def new_server(self, tls: ssl.SSLContext | None = None) -> Server:
        server = Server(tls)
        self.addCleanup(server.close)
        return server

    def trusted_tls(self) -> ssl.SSLContext:
        """For a server whose authority is in the store of Windows."""
        authority = Authority(Path(self.enterContext(tempfile.TemporaryDirectory())))
        add_to_root_store(authority.certificate)
        self.addCleanup(run, "wine", "reg", "delete", root_store_key(authority.certificate), "/f")
        return authority.issue()

    def cli(self, *arguments: object, status: int = 0, text: str = "") -> Any:
        done = run("wine", self.program, "--json", *arguments, text=text)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return json.loads(done.stdout)

    def add(self, url: str, *options: str) -> None:
        self.cli("add", url, "--type", "RFI", *options)

    def stored(self, *options: str) -> list[bytes]:
        revisions = self.cli("revisions", *options)
        contents = [on_this_machine(revision["path"]).read_bytes() for revision in revisions]
        self.assertEqual([hashlib.sha256(each).hexdigest() for each in contents], [r["sha256"] for r in revisions])
        return contents

    def pull_one(self) -> None:
        self.add(self.server.serve("/a.pdf", File(pdf())))
        self.cli("pull")
        self.assertEqual(self.stored(), [pdf()])

    def start(self, program: str, *arguments: str) -> "subprocess.Popen[bytes]":
        process = self.enterContext(subprocess.Popen(["wine", INSTALLED / program, *arguments]))
        self.addCleanup(process.kill)
        return process

    def show_window(self, *arguments: str) -> "subprocess.Popen[bytes]":
        window = self.start("pulldesk.exe", *arguments)
        wait_until(lambda: run("xdotool", "search", "--onlyvisible", "--name", "Pulldesk").stdout, "it shows")
        return window


class Installed(PackageCase):
    @classmethod
    def setUpClass(cls) -> None:
        run("wine", SETUP, "/S").check_returncode()
        cls.addClassCleanup(uninstall)

    def test_it_retries_stores_revisions_and_keeps_dead_letters(self) -> None:
        self.server = self.new_server(self.trusted_tls())
        self.cli("policy", "all", "--base-delay", 0.01)
        moved = self.server.serve("/a.pdf", Reply(503), File(pdf("first")), File(pdf("second")))
        self.add(self.server.serve("/moved", redirect(moved)), "--project", "Zürich 東京", "--title", "Łódź: plan?")
        self.add(self.server.origin + "/missing.pdf")
        self.assertEqual(self.cli("pull", status=1), {"stored": 1, "unchanged": 0, "failed": 1, "waiting": 0})
        self.assertEqual(self.cli("pull", 1)["stored"], 1)
        self.assertEqual(self.cli("pull", 1)["unchanged"], 1)
        self.assertEqual(self.stored(), [pdf("first"), pdf("second")])
        self.assertRegex(self.cli("revisions")[1]["path"], "Zürich 東京.*Łódź")
        self.assertEqual([letter["error_code"] for letter in self.cli("dead-letters")], ["http_404"])
        self.assertEqual(self.cli("verify")["checked"], 2)

    def test_it_reads_the_workbook_that_it_wrote(self) -> None:
        self.add(self.server.origin + "/a.pdf", "--title", "Łódź")
        workbook = f"C:\\{self.scratch.name}\\Übersicht 東京.xlsx"
        self.cli("export", "register", workbook)
        imported = self.cli("import", workbook, "--data-dir", f"C:\\{self.scratch.name}\\Données 東京")
        self.assertEqual([document["title"] for document in imported["documents"]], ["Łódź"])

    def test_it_stores_on_a_share(self) -> None:
        (DRIVES / "unc/server/share/Archive").mkdir(parents=True)
        self.cli("config", "archive-dir", r"\\server\share\Archive")
        self.pull_one()
        self.assertEqual(len(list((DRIVES / "unc/server/share/Archive").rglob("*.pdf"))), 1)

    def test_it_keeps_a_long_token_out_of_the_data_folder(self) -> None:
        token = "t0ken" * 700
        account = ["Site", "--kind", "http", "--base-url", self.server.origin]
        self.cli("account", "add", *account, "--secret-stdin", text=token + "\r\n")
        self.add(self.server.serve("/a.pdf", File(pdf())), "--account", "Site")
        self.cli("pull")
        self.assertEqual(self.server.header_values("authorization"), [f"Bearer {token}"])
        self.assertEqual([path for path in files_in(DATA) if b"t0ken" in (DATA / path).read_bytes()], [])

    def check_trust(self, tls: ssl.SSLContext, grant: Callable[[], object]) -> None:
        self.add(self.new_server(tls).serve("/a.pdf", File(pdf())))
        self.cli("pull", status=1)
        self.assertEqual([letter["error_code"] for letter in self.cli("dead-letters")], ["tls_failed"])
        grant()
        self.cli("pull")
        self.assertEqual(self.stored(), [pdf()])

    def test_it_trusts_an_authority_in_the_store_of_windows(self) -> None:
        authority = Authority(self.scratch)
        self.addCleanup(run, "wine", "reg", "delete", root_store_key(authority.certificate), "/f")
        self.check_trust(authority.issue(), lambda: add_to_root_store(authority.certificate))

    def test_it_trusts_the_authority_of_ca_file(self) -> None:
        authority = Authority(self.scratch)
        tls = issue_whole_chain(authority)
        self.check_trust(tls, lambda: self.cli("config", "ca-file", f"C:\\{self.scratch.name}\\authority.pem"))

    def test_ca_file_leaves_the_authorities_of_windows_trusted(self) -> None:
        self.cli("config", "ca-file", f"C:\\{self.scratch.name}\\{Authority(self.scratch).certificate.name}")
        self.server = self.new_server(self.trusted_tls())
        self.pull_one()

    def test_ca_file_does_not_make_a_stranger_trusted(self) -> None:
        self.cli("config", "ca-file", f"C:\\{self.scratch.name}\\{Authority(self.scratch).certificate.name}")
        stranger = Authority(Path(self.enterContext(tempfile.TemporaryDirectory())))
        self.add(self.new_server(issue_whole_chain(stranger)).serve("/a.pdf", File(pdf())))
        self.cli("pull", status=1)
        self.assertEqual([letter["error_code"] for letter in self.cli("dead-letters")], ["tls_failed"])

    def test_no_download_loses_its_end_when_the_server_closes(self) -> None:
        """Schannel's part of Qt can drop what it has not yet decrypted. That takes a reader that has fallen behind."""
        endings = {
            "length, close_notify": (Framing.LENGTH, NotifyingSocket),
            "length, bare close": (Framing.LENGTH, ssl.SSLSocket),
            "chunks, close_notify": (Framing.CHUNKS, NotifyingSocket),
            "no length, close_notify": (Framing.NONE, NotifyingSocket),
            "no length, bare close": (Framing.NONE, ssl.SSLSocket),
        }
        bodies = [drawing(str(size), size) for size in range(1_100_000, 3_500_000, 100_003)]
        tls = self.trusted_tls()
        for ending, (framing, tls.sslsocket_class) in endings.items():
            with self.subTest(ending):
                shutil.rmtree(DATA, ignore_errors=True)
                server = self.new_server(tls)
                replies = (Reply(200, body, framing=framing, then=Then.CLOSE) for body in bodies)
                urls = [server.serve(f"/{number}.dwg", reply) for number, reply in enumerate(replies)]
                (self.scratch / "register.csv").write_text("\n".join(["URL", *urls]))
                self.cli("import", f"C:\\{self.scratch.name}\\register.csv", "--type", "RFI")
                # A retry would hide the loss.
                self.cli("policy", "all", "--max-attempts", 1)
                run("wine", self.program, "pull")
                stored = self.stored()
                short = [len(body) for body in bodies if body not in stored]
                letters = [letter["exception"] for letter in self.cli("dead-letters")]
                self.assertFalse(short, f"{len(short)} of {len(bodies)} are not whole. Dead letters: {letters}")

    def open_released_fixture(self) -> Vendors:
        shutil.copytree(FIXTURE / "data", DATA, copy_function=shutil.copyfile)
        vendors = Vendors(load("served.json"))
        self.addCleanup(vendors.close)
        self.cli("config", "proxy", vendors.origin)
        return vendors

    def test_it_carries_on_from_the_released_fixture(self) -> None:
        vendors = self.open_released_fixture()
        found = self.cli("verify")
        self.assertEqual((found["checked"], found["changed"] + found["missing"] + found["unreadable"]), (13, []))
        self.cli("resume")
        vendors.publish("http://files.localhost/rfi-001.pdf", pdf("Answered again"))
        self.cli("pull", 1, 20)
        rfis = DATA / "archive/Harbour Tower/RFIs"
        self.assertEqual((rfis / "001 - Façade anchors.pdf").read_bytes(), pdf("Answered again"))
        self.assertTrue((rfis / "Superseded/001 - Façade anchors (version 2).pdf").is_file())
        half = load("served.json")["http://files.localhost/half.pdf"].encode()
        self.assertEqual(self.stored("--document", "20"), [half])
        self.assertLess(sum(vendors.sent["half.pdf"]), len(half), "The release's half of it was kept.")

    def test_the_window_opens_the_released_fixture(self) -> None:
        vendors = self.open_released_fixture()
        self.cli("resume")
        window = self.show_window()
        wait_until(lambda: "half.pdf" in vendors.sent, "it goes on with the release's download")
        wait_until(lambda: self.cli("revisions", "--document", "20"), "that is stored")
        self.assertIsNone(window.poll())

    def test_the_window_pulls_over_https(self) -> None:
        server = self.new_server(self.trusted_tls())
        self.cli("policy", "all", "--base-delay", 0.01)
        self.add(server.serve("/a.pdf", Reply(503), File(pdf())), "--schedule", "every 1h")
        self.show_window()
        wait_until(lambda: self.cli("revisions"), "it is stored")
        self.assertEqual(self.stored(), [pdf()])

    def test_setup_changes_nothing_while_it_runs(self) -> None:
        self.add(self.server.serve("/a.pdf", File(pdf())), "--schedule", "every 1h")
        before = files_in(INSTALLED)
        self.start("pulldesk-cli.exe", "run")
        wait_until(lambda: self.server.requests, "the engine runs")
        self.assertEqual(run("wine", SETUP, "/S").returncode, 3)
        self.assertEqual(files_in(INSTALLED), before)

    def test_the_window_opens_on_the_demo(self) -> None:
        folder = f"C:\\{self.scratch.name}"
        window = self.show_window("--demo", "--data-dir", folder)
        wait_until(lambda: len(self.cli("dead-letters", "--data-dir", folder)) > 2, "the demo has dead letters")
        run("import", "-window", "root", os.environ["PULLDESK_PICTURE"]).check_returncode()
        self.assertTrue(self.stored("--data-dir", folder))
        self.assertIsNone(window.poll())


class Team(PackageCase):
    """Alex creates it in another data folder, and Sam joins with the usual one."""

    @classmethod
    def setUpClass(cls) -> None:
        run("wine", SETUP, "/S").check_returncode()
        cls.addClassCleanup(uninstall)

    def setUp(self) -> None:
        super().setUp()
        self.folder = f"C:/{self.scratch.name}"
        self.authority = Authority(self.scratch)
        self.authority.issue()
        self.trusting_the_file = f"?sslrootcert={self.folder}/authority.pem"
        self.postgres = self.enterContext(contextlib.closing(Postgres()))
        self.postgres.use_tls(self.scratch / "server.pem", self.scratch / "server.key")
        self.postgres.sql(
            """
            CREATE ROLE pulldesk NOLOGIN;
            CREATE DATABASE pulldesk OWNER pulldesk ENCODING 'UTF8' TEMPLATE template0;
            CREATE ROLE alex LOGIN PASSWORD 'the pässword of alex' IN ROLE pulldesk;
            CREATE ROLE sam LOGIN PASSWORD 'the pässword of sam' IN ROLE pulldesk;
            """
        )
        self.as_alex = ("--data-dir", f"{self.folder}/Alex")
        (self.scratch / "Archive").mkdir()
        self.cli("config", "archive-dir", f"{self.folder}/Archive", *self.as_alex)
        self.add(self.server.serve("/a.pdf", File(pdf())), "--title", "Łódź 東京", *self.as_alex)
        self.enter("create", "alex", self.trusting_the_file, *self.as_alex)

    def enter(self, how: str, role: str, ending: str, *options: str, status: int = 0) -> str:
        """Creates or joins the team, and returns the complaints."""
        command = ["team", how, self.postgres.url("pulldesk", role) + ending, "--password-stdin", *options]
        done = run("wine", self.program, "--json", *command, text=f"the pässword of {role}\r\n")
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stderr

    def check_sam_works_in_the_team(self) -> None:
        self.assertEqual([document["title"] for document in self.cli("documents")], ["Łódź 東京"])
        self.assertEqual(self.cli("pull")["stored"], 1)
        self.assertEqual(self.stored(), [pdf()])
        self.assertEqual(self.stored(*self.as_alex), [pdf()])
        self.assertEqual([path for path in files_in(DATA) if b"ssword of sam" in (DATA / path).read_bytes()], [])

    def test_it_joins_with_the_authority_of_sslrootcert_and_the_window_pulls(self) -> None:
        self.enter("join", "sam", self.trusting_the_file)
        self.check_sam_works_in_the_team()

        window = self.show_window()
        wait_until(lambda: self.cli("team", "status")["puller"], "the window is the puller")
        self.assertTrue(self.cli("team", "status")["puller"]["this_workstation"])
        self.add(self.server.serve("/b.pdf", File(pdf("second"))), "--schedule", "every 1h", *self.as_alex)
        wait_until(lambda: len(self.cli("revisions")) == 2, "it has stored what the colleague added")
        encrypted = "SELECT bool_and(ssl) FROM pg_stat_ssl JOIN pg_stat_activity USING (pid) WHERE usename = 'sam'"
        self.assertEqual(self.postgres.sql(encrypted), "t")
        # A window may take two seconds to show a change.
        time.sleep(2)
        picture = Path(os.environ["PULLDESK_PICTURE"]).with_stem("window-team")
        run("import", "-window", "root", picture).check_returncode()
        self.assertIsNone(window.poll())

    def test_it_joins_once_the_authority_is_in_the_store_of_windows(self) -> None:
        self.assertIn("certificate verify failed", self.enter("join", "sam", "?sslmode=verify-full", status=2))
        add_to_root_store(self.authority.certificate)
        self.addCleanup(run, "wine", "reg", "delete", root_store_key(self.authority.certificate), "/f")
        self.enter("join", "sam", "?sslmode=verify-full")
        self.check_sam_works_in_the_team()


class Setup(PackageCase):
    def test_an_upgrade_and_an_uninstall_leave_the_data(self) -> None:
        run("wine", os.environ.get("PULLDESK_EARLIER_SETUP", SETUP), "/S", "/AUTOSTART").check_returncode()
        self.addCleanup(shutil.rmtree, INSTALLED)
        at_login = registry_value(RUN_KEY, "Pulldesk") or ""
        self.assertRegex(at_login, r'^"C:.*\\pulldesk\.exe" --minimized$')
        at_login += r' --data-dir "D:\My data"'
        run("wine", "reg", "add", RUN_KEY, "/v", "Pulldesk", "/d", at_login, "/f").check_returncode()
        self.pull_one()
        (INSTALLED / "mine.txt").write_text("A file of the user's.")
        (INSTALLED / "qt.conf").write_text("Not what the new version has.")

        run("wine", SETUP, "/S").check_returncode()
        with zipfile.ZipFile(next(PACKAGES.glob("*.zip"))) as portable:
            portable.extractall(self.scratch)
        shipped = files_in(next(self.scratch.iterdir()))
        installed = files_in(INSTALLED)
        self.assertEqual(installed.keys() ^ shipped.keys(), {Path("mine.txt"), Path("uninstall.exe")})
        self.assertEqual(installed[Path("qt.conf")], shipped[Path("qt.conf")])
        self.assertTrue(SHORTCUT.is_file())
        self.assertEqual(registry_value(RUN_KEY, "Pulldesk"), at_login)
        self.assertEqual(self.cli("pull")["unchanged"], 1)

        data = files_in(DATA)
        uninstall()
        self.assertEqual([path.name for path in INSTALLED.iterdir()], ["mine.txt"])
        self.assertFalse(SHORTCUT.exists())
        self.assertIsNone(registry_value(RUN_KEY, "Pulldesk"))
        self.assertEqual(files_in(DATA), data)

    def test_start_at_login_is_off_unless_asked_for(self) -> None:
        run("wine", SETUP, "/S").check_returncode()
        self.assertIsNone(registry_value(RUN_KEY, "Pulldesk"))
        uninstall()
        self.assertFalse(INSTALLED.exists())

    def test_it_installs_for_all_users_beside_a_users_own_copy(self) -> None:
        run("wine", SETUP, "/S", "/AUTOSTART").check_returncode()
        self.addCleanup(uninstall)
        self.assertEqual(run("wine", SETUP, "/S", "/ALLUSERS", "/AUTOSTART").returncode, 2)
        self.assertFalse(EVERYONES_FOLDER.exists())

        run("wine", SETUP, "/S", "/ALLUSERS").check_returncode()
        self.assertEqual(registry_value(EVERYONES_UNINSTALL_KEY, "InstallLocation"), r"C:\Program Files\Pulldesk")
        self.assertTrue(EVERYONES_SHORTCUT.is_file())
        before = files_in(EVERYONES_FOLDER)
        self.program = EVERYONES_FOLDER / "pulldesk-cli.exe"
        self.pull_one()
        self.assertEqual(files_in(EVERYONES_FOLDER), before)

        uninstall(EVERYONES_FOLDER, EVERYONES_UNINSTALL_KEY)
        self.assertFalse(EVERYONES_FOLDER.exists() or EVERYONES_SHORTCUT.exists())
        self.assertTrue(SHORTCUT.is_file())
        self.assertIsNotNone(registry_value(RUN_KEY, "Pulldesk"))

    def test_an_upgrade_stays_in_the_folder_that_was_chosen(self) -> None:
        for options, key in [([], UNINSTALL_KEY), (["/ALLUSERS"], EVERYONES_UNINSTALL_KEY)]:
            with self.subTest(options):
                folder = f"C:\\{self.scratch.name}\\Chosen"
                run("wine", SETUP, "/S", *options, f"/D={folder}").check_returncode()
                run("wine", SETUP, "/S", *options).check_returncode()
                self.assertEqual(registry_value(key, "InstallLocation"), folder)
                uninstall(on_this_machine(folder), key)
                self.assertFalse(on_this_machine(folder).exists())


class Portable(PackageCase):
    def test_it_pulls_from_wherever_it_is_unpacked(self) -> None:
        with zipfile.ZipFile(next(PACKAGES.glob("*.zip"))) as portable:
            portable.extractall(self.scratch / "Outils à moi")
        self.program = next(self.scratch.rglob("pulldesk-cli.exe"))
        self.pull_one()


if __name__ == "__main__":
    unittest.main()
