"""Creating, joining and leaving a team, and what its members share."""

import base64
import contextlib
import errno
import random
import re
import shutil
import sqlite3
import time
from datetime import datetime
from pathlib import Path
from unittest import mock

from support.faults import Faults
from support.kills import STRIDES, after_each_kill
from support.network import Authority
from support.program import Program, wait_until
from support.samples import pdf
from support.server import File
from support.team import TeamCase, ask_until

GUIDE = Path(__file__).resolve().parents[2] / "docs/teams.md"


def links_in(database: Path) -> list[str]:
    with contextlib.closing(sqlite3.connect(database)) as opened:
        return [url for (url,) in opened.execute("SELECT url FROM documents ORDER BY id")]


class Membership(TeamCase):
    def test_creating_keeps_the_ids_and_the_old_database(self) -> None:
        self.make_history()
        records, links = self.records(self.alex), links_in(self.alex.data / "pulldesk.db")
        sam = self.found_team()
        self.assertEqual(self.records(self.alex), records)
        self.assertEqual(self.records(sam), records)
        self.assertEqual(self.track(self.alex, "next"), 4)
        self.assertEqual([document["id"] for document in sam.json("documents")], [2, 3, 4])
        self.assertEqual(links_in(self.alex.data / "pulldesk.db"), links)

    def test_a_database_that_has_a_team_is_refused(self) -> None:
        self.alex.json("team", "create", self.url)
        before, sam = self.dump(), self.new_workstation("sam")
        self.assert_refused(sam.run("team", "create", self.url), "has a team already")
        self.assertEqual(self.dump(), before)
        self.assertIsNone(sam.json("team", "status")["url"])

    def test_a_database_with_foreign_tables_is_refused(self) -> None:
        self.postgres.sql("CREATE TABLE payroll AS SELECT 1 AS id", self.database)
        before = self.dump()
        self.assert_refused(self.alex.run("team", "create", self.url), "another program's tables")
        self.assert_refused(self.alex.run("team", "join", self.url), "no team yet")
        self.assertEqual(self.dump(), before)
        self.assertIsNone(self.alex.json("team", "status")["url"])

    def test_own_documents_must_be_set_aside_and_are_kept(self) -> None:
        self.track(self.alex, "shared")
        self.alex.json("team", "create", self.url)
        sam = self.new_workstation("sam")
        self.track(sam, "own")
        own = sam.json("documents")
        self.assert_refused(sam.run("team", "join", self.url), "--set-aside")
        self.assertEqual(sam.json("documents"), own)

        sam.json("team", "join", self.url, "--set-aside")
        self.assertEqual(sam.json("documents"), self.alex.json("documents"))
        self.assertEqual(links_in(sam.data / "pulldesk.db"), [own[0]["url"]])
        sam.json("team", "leave")
        self.assertIn([own[0]["url"]], [links_in(path) for path in sam.data.rglob("*.db")])

    def test_the_archive_may_have_another_path_but_not_be_another_folder(self) -> None:
        self.make_history()
        self.alex.json("team", "create", self.url)
        sam, wrong = self.new_workstation("sam"), self.scratch / "wrong"
        wrong.mkdir()
        self.assert_refused(sam.run("team", "join", self.url, "--archive-dir", wrong), str(wrong))
        self.assertIsNone(sam.json("team", "status")["url"])

        sam.archive = self.scratch / "mounted"
        sam.archive.symlink_to(self.alex.archive)
        sam.json("team", "join", self.url, "--archive-dir", sam.archive)
        self.assert_refused(sam.run("config", "archive-dir", wrong), str(wrong))
        sam.json("pull", self.track(sam, "by-sam"))
        for each in (self.alex, sam):
            self.assertEqual(each.json("config")["archive-dir"], str(each.archive))
            self.assertEqual(each.stored(), {2: [pdf("stored")], 4: [pdf("by-sam")]})
        self.assertEqual(list(wrong.iterdir()), [])

    def test_the_proxy_is_each_ones_own_and_limits_are_shared(self) -> None:
        sam = self.found_team()
        sam.json("config", "proxy", self.server.origin)
        sam.json("config", "max-parallel", 3)
        settings = [each.json("config") for each in (self.alex, sam)]
        self.assertEqual([each["proxy"] for each in settings], ["system", self.server.origin])
        self.assertEqual([each["max-parallel"] for each in settings], [3, 3])

    def test_leaving_takes_a_full_copy_and_the_others_go_on(self) -> None:
        self.make_history()
        sam = self.found_team()
        self.alex.json("pull", self.track(self.alex, "later"))
        records = self.records(sam)
        self.assertIsNone(sam.json("team", "leave")["url"])
        self.assertEqual(self.records(sam), records)
        self.assertEqual(sam.json("verify")["checked"], 2)
        self.assertEqual(self.track(sam, "alone"), 5)
        self.assertEqual(self.records(self.alex), records)
        self.assertEqual([member["person"] for member in self.alex.json("team", "status")["members"]], ["alex"])

    def test_a_leaver_pulls_only_into_a_copy_of_the_archive(self) -> None:
        self.make_history()
        sam = self.found_team()
        sam.json("team", "leave")
        document = self.track(sam, "private")
        sam.json("resume")
        sam.json("pull", document, status=3)
        self.assertIn("stays with the team", sam.json("status")["holds"][0]["reason"])
        self.assertIn("Copied 1 file", sam.run("config", "archive-dir", self.scratch / "copy", "--move").stdout)
        self.assertEqual(sam.json("pull", document)["stored"], 1)
        self.assertEqual(self.alex.json("verify")["checked"], 1)

    def test_a_leaver_adds_nothing_to_the_archive_by_another_path(self) -> None:
        self.make_history()
        sam = self.found_team()
        sam.json("team", "leave")
        (self.scratch / "link").symlink_to(self.alex.archive)
        self.assertIn("stays with the team", sam.run("config", "archive-dir", self.scratch / "link").stderr)
        document = self.track(sam, "private")
        sam.json("pull", document, status=3)
        (self.scratch / "mine.pdf").write_bytes(pdf("mine"))
        self.assert_refused(sam.run("file", document, self.scratch / "mine.pdf"), "stays with the team")
        self.assertEqual(self.alex.working_files("by-hand-*"), [])
        self.assertIn("Copied 1 file", sam.run("config", "archive-dir", self.scratch / "copy", "--move").stdout)
        self.assertEqual(self.alex.stored(), {2: [pdf("stored")]})

    def test_a_leavers_copy_stops_at_a_file_that_cannot_be_read(self) -> None:
        self.make_history()
        sam = self.found_team()
        sam.json("team", "leave")
        faults = Faults(self.scratch)
        sam.environment |= faults.environment
        faults.fail("open", errno.EACCES, ".pdf")
        move = ("config", "archive-dir", self.scratch / "copy", "--move")
        self.assert_refused(sam.run(*move), "Permission denied")
        # In a folder that may not be read, a file cannot be seen either.
        next(self.alex.archive.rglob("*.pdf")).unlink()
        self.assert_refused(sam.run(*move), "Permission denied")

    def test_a_joiners_daily_backup_is_of_the_team(self) -> None:
        self.make_history()
        self.alex.json("team", "create", self.url)
        sam = self.new_workstation("sam")
        sam.json("pull")
        (own,) = sam.data.glob("backups/pulldesk-*.db")
        sam.json("team", "join", self.url)
        self.assertFalse(own.exists())

    def test_leaving_from_a_backup_needs_no_server(self) -> None:
        self.make_history()
        sam = self.found_team()
        records = self.records(sam)
        self.alex.json("backup", self.scratch / "backup.db")
        self.stop_server()
        refused = sam.run("team", "leave")
        self.assert_refused(refused, "cannot be reached")
        self.assert_refused(refused, "give a backup")
        left = sam.run("team", "leave", "--backup", self.scratch / "backup.db")
        self.assertIn("The backup has 2 documents and 1 revision.", left.stderr)
        self.assertEqual(self.records(sam), records)
        self.assertEqual(sam.stored(), {2: [pdf("stored")]})

        # Colleagues may go on without this workstation, so the person must say that none does.
        document = self.track(sam, "next")
        sam.json("pull", document, status=3)
        sam.json("resume", "archive")
        self.assertEqual(sam.json("pull", document)["stored"], 1)

    def test_leaving_a_living_team_from_a_backup_keeps_off_its_archive(self) -> None:
        self.make_history()
        sam = self.found_team()
        self.alex.json("backup", self.scratch / "backup.db")
        self.assertIn("stays with the team", sam.run("team", "leave", "--backup", self.scratch / "backup.db").stderr)
        self.assertEqual([member["person"] for member in self.alex.json("team", "status")["members"]], ["alex"])
        sam.json("pull", self.track(sam, "private"), status=3)
        self.assertEqual(len(list(self.alex.archive.rglob("*.pdf"))), 1)

    def test_a_newer_schema_stops_commands_and_a_running_puller(self) -> None:
        sam = self.found_team()
        document = self.track(sam, "never")
        engine = self.alex.start("run")
        ask_until(lambda: sam.puller() == "alex", "Alex pulls")
        # The lock waits for a transaction that the puller has begun before.
        upgrade = "BEGIN; LOCK pulldesk.team; UPDATE pulldesk.team SET schema_version = 99; COMMIT"
        self.postgres.sql(upgrade, self.database)
        before = self.dump()
        wait_until(lambda: "Upgrade this workstation" in self.alex.log(), "the puller notices")
        for command in (["pause"], ["pull", document], ["team", "leave"], ["team", "join", self.url]):
            with self.subTest(command):
                self.assert_refused(sam.run(*command), "Upgrade this workstation")
        engine.terminate()
        self.assertIn("Upgrade this workstation", self.alex.finish(engine).stderr)
        self.assertEqual(self.dump(), before)
        self.assertEqual(self.server.requests, [])


class Sharing(TeamCase):
    def test_times_are_the_servers(self) -> None:
        def hours_ahead(answer: object) -> set[int]:
            times = re.findall(r"(\d{4}-\d\d-\d\dT[\d:.]+)Z", str(answer))
            return {round((datetime.fromisoformat(f"{at}+00:00").timestamp() - time.time()) / 3600) for at in times}

        sam, alone = self.found_team(), self.new_workstation("alone")
        for each in (sam, alone):
            each.environment |= Faults(self.scratch).clock_shifted_by(72 * 3600)
        alone.json("pause")
        self.assertEqual(hours_ahead(alone.json("status")), {72}, "The shift must work outside a team.")

        stored = self.track(sam, "stored")
        sam.add(f"{self.server.origin}/missing.pdf")
        sam.json("pull", status=1)
        sam.json("dismiss", 1, "--reason", "Void")
        sam.json("pause")
        for command in (["attempts", stored], ["revisions"], ["events"], ["history"], ["status"]):
            with self.subTest(command):
                self.assertEqual(hours_ahead(self.alex.json(*command)), {0})

    def test_any_member_verifies_and_writes_the_closeout_pack(self) -> None:
        self.make_history()
        sam = self.found_team()
        self.assertEqual(sam.json("verify")["checked"], 1)
        self.assertEqual(sam.json("export", "closeout", self.scratch / "pack")["files"], 1)
        self.assertIn(pdf("stored"), [path.read_bytes() for path in (self.scratch / "pack").rglob("*.pdf")])
        (file,) = sam.archive.rglob("*.pdf")
        file.unlink()
        sam.json("verify", status=1)

    def test_any_member_restores_but_only_while_no_other_runs(self) -> None:
        self.make_history()
        sam, backup = self.found_team(), self.scratch / "backup.db"
        records = self.records(sam)
        sam.json("backup", backup)
        self.track(self.alex, "later")
        engine = self.alex.start("run")
        ask_until(lambda: sam.puller() == "alex", "Alex pulls")
        self.assert_refused(sam.run("restore-backup", backup), "alex")
        self.assertEqual(len(sam.json("documents")), 3)

        engine.terminate()
        self.alex.finish(engine)
        sam.json("restore-backup", backup)
        self.assertEqual(self.records(self.alex), records)
        self.assertIn(f"{self.server.origin}/later.pdf", sum(map(links_in, sam.data.rglob("*.db")), []))
        self.assertEqual(self.alex.json("pull", self.track(self.alex, "afterwards"))["stored"], 1)

    def test_undo_takes_back_only_ones_own_actions(self) -> None:
        sam = self.found_team()
        self.alex.json("remove", self.track(self.alex, "removed"))
        removal = max(action["action_id"] for action in sam.json("history"))
        self.assert_refused(sam.run("undo", removal), "done by alex")
        self.assertEqual(sam.run("undo").returncode, 2)
        self.assertEqual(sam.json("documents"), [])
        self.alex.json("undo", removal)
        self.assertEqual(len(sam.json("documents")), 1)

    def test_a_link_and_a_title_may_be_too_long_for_an_index(self) -> None:
        # The server compresses what it indexes, so a repeated letter would fit.
        chance = random.Random(1)
        noise = base64.b32encode(chance.randbytes(3900)).decode()
        # A title has 1,000 characters at most, which are 3,000 bytes here.
        title = "".join(chr(chance.randrange(0x4E00, 0x9FA0)) for _ in range(1000))
        sam = self.found_team()
        url = f"{self.server.serve('/long.pdf', File(pdf()))}?key={noise}"
        document = self.alex.add(url, "--title", title)
        self.assertEqual([each["title"] for each in sam.json("documents")], [title])
        sam.json("pull")
        self.assertEqual(sam.stored(), {document: [pdf()]})
        self.assertEqual([request.target for request in self.server.requests], [f"/long.pdf?key={noise}"])


class Passwords(TeamCase):
    def new_role(self, password: str) -> str:
        """It owns the test's database. Returns its address."""
        role = f"owner_of_{self.database}"
        self.postgres.sql(f"CREATE ROLE {role} LOGIN PASSWORD '{password}'")
        self.postgres.sql(f"ALTER DATABASE {self.database} OWNER TO {role}")
        self.alex.json("config", "secret-store", "file")
        return self.postgres.url(self.database, role)

    def test_the_guides_statements_give_two_equal_members(self) -> None:
        (statements,) = re.findall(r"```sql\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)
        self.postgres.sql(statements)
        passwords = dict(re.findall(r"CREATE ROLE (\w+) LOGIN PASSWORD '(.*?)'", statements))
        self.assertEqual(sorted(passwords), ["alex", "sam"])
        for people in (("alex", "sam"), ("sam", "alex")):
            self.postgres.sql("DROP SCHEMA IF EXISTS pulldesk CASCADE", "pulldesk")
            self.scratch /= f"{people[0]}-first"
            self.scratch.mkdir()
            members = [self.new_workstation(person) for person in people]
            members[0].use_archive()
            for member, verb in zip(members, ("create", "join")):
                member.json("config", "secret-store", "file")
                url = self.postgres.url("pulldesk", member.person)
                done = member.with_password(passwords[member.person], "team", verb, url)
                self.assertEqual(done.returncode, 0, done.stderr)
            for member, other in (members, members[::-1]):
                member.json("pull", self.track(member, member.person))
                member.json("backup", member.data / "backup.db")
                self.track(other, f"dropped-by-{member.person}")
                member.json("restore-backup", member.data / "backup.db")
            for member in members:
                self.assertEqual(list(member.stored().values()), [[pdf(person)] for person in people])
                self.assertEqual(len(member.json("documents")), 2)

    def test_the_password_is_only_among_the_secrets(self) -> None:
        password = "made-up-Kerb-9041"
        self.assertEqual(self.alex.with_password(password, "team", "create", self.new_role(password)).returncode, 0)
        self.make_history()
        for command in (["team", "status"], ["config"], ["backup", self.scratch / "backup.db"]):
            self.alex.json(*command)
        self.alex.json("export", "setup", self.scratch / "setup.json")
        self.stop_server()
        self.assert_refused(self.alex.run("status"), "cannot be reached")
        self.postgres.start()

        files = {path.name: path.read_bytes() for path in self.scratch.rglob("*") if path.is_file()}
        self.assertLessEqual({"team.ini", "pulldesk.log", "secrets.json"}, set(files))
        del files["secrets.json"]
        files |= {"rows": self.dump().encode(), "output": self.alex.printed.encode()}
        forms = (password.encode(), base64.b64encode(password.encode()))
        self.assertEqual([name for name, content in files.items() if any(form in content for form in forms)], [])

    def test_an_address_with_a_password_is_refused_without_an_echo(self) -> None:
        for url in (self.url.replace("@", ":Kerb9041@"), f"{self.url}?password=Kerb9041"):
            for verb in ("create", "join"):
                self.assert_refused(self.alex.run("team", verb, url), "Leave the password out")
        self.assertNotIn("Kerb9041", self.alex.printed + self.alex.log())

    def test_a_wrong_password_is_named_and_a_new_one_can_be_given(self) -> None:
        url, role = self.new_role("the first"), f"owner_of_{self.database}"
        refusal = f'does not take the password of "{role}"'
        self.assert_refused(self.alex.with_password("a slip", "team", "create", url), refusal)
        self.assertIsNone(self.alex.json("team", "status")["url"])
        self.assertEqual(self.alex.with_password("the first", "team", "create", url).returncode, 0)

        self.postgres.sql(f"ALTER ROLE {role} PASSWORD 'the second'")
        self.assert_refused(self.alex.run("status"), refusal)
        self.alex.json("status", env={"PULLDESK_TEAM_PASSWORD": "the second"})
        self.assertEqual(self.alex.with_password("the second", "team", "join", url).returncode, 0)
        self.assertEqual(self.alex.json("team", "status")["url"], url)

    def test_the_certificate_needs_a_trusted_authority_and_the_servers_name(self) -> None:
        authority = Authority(self.scratch)
        strict = f"{self.url}?sslmode=verify-full"
        trusting = f"{strict}&sslrootcert={authority.certificate}"
        self.assert_refused(self.alex.run("team", "create", trusting), "does not support SSL")

        # Before release 15, libpq looks for an address among the DNS names.
        authority.issue("IP:127.0.0.1,DNS:127.0.0.1")
        self.postgres.use_tls(self.scratch / "server.pem", self.scratch / "server.key")
        self.assert_refused(self.alex.run("team", "create", strict), "certificate verify failed")
        self.alex.json("team", "create", trusting)
        self.assertEqual(self.track(self.alex, "encrypted"), 1)

        authority.issue("DNS:other.example")
        self.postgres.use_tls(self.scratch / "server.pem", self.scratch / "server.key")
        self.assert_refused(self.alex.run("documents"), "does not match host name")
        self.alex.json("team", "join", trusting.replace("verify-full", "verify-ca"))
        self.assertEqual(len(self.alex.json("documents")), 1)


class Kills(TeamCase):
    def setUp(self) -> None:
        super().setUp()
        self.make_history()
        self.documents = self.alex.json("documents")
        # Leaving writes a whole database, page by page, and each kill costs a second.
        fewer_writes = mock.patch.dict(STRIDES, write=61)
        fewer_writes.start()
        self.addCleanup(fewer_writes.stop)

    def is_in_team(self, cli: Program) -> bool:
        return (cli.data / "team.ini").exists()

    def test_creating_can_be_repeated(self) -> None:
        def lay_out(data: Path) -> None:
            self.postgres.sql("DROP SCHEMA IF EXISTS pulldesk CASCADE", self.database)
            shutil.copytree(self.alex.data, data)

        states = set()
        for cli, call in after_each_kill(self.scratch, lay_out, "team", "create", self.url):
            is_copied = self.postgres.sql("SELECT to_regclass('pulldesk.team') IS NOT NULL", self.database) == "t"
            states.add((is_copied, self.is_in_team(cli)))
            with self.subTest(call):
                if not self.is_in_team(cli):
                    cli.json("team", "create", self.url)
                self.assertEqual(cli.json("documents"), self.documents)
        self.assertLessEqual({(False, False), (True, False)}, states, "A kill must fall between the copy and the link.")
        self.assertNotIn((False, True), states)

    def test_joining_can_be_repeated(self) -> None:
        self.alex.json("team", "create", self.url)
        sam = self.new_workstation("sam")
        self.track(sam, "own")
        own, command, kills = links_in(sam.data / "pulldesk.db"), ("team", "join", self.url, "--set-aside"), 0
        for cli, call in after_each_kill(self.scratch, lambda data: shutil.copytree(sam.data, data), *command):
            kills += 1
            with self.subTest(call):
                cli.json(*command)
                self.assertEqual(cli.json("documents"), self.documents)
                self.assertEqual(links_in(cli.data / "pulldesk.db"), own)
        self.assertGreater(kills, 0)

    def test_leaving_can_be_repeated(self) -> None:
        def lay_out(data: Path) -> None:
            shutil.copytree(self.alex.data, data)

        old = links_in(self.alex.data / "pulldesk.db")
        self.alex.json("team", "create", self.url)
        self.track(self.alex, "only-on-the-server")
        documents, states = self.alex.json("documents"), set()
        for cli, call in after_each_kill(self.scratch, lay_out, "team", "leave"):
            states.add(self.is_in_team(cli))
            with self.subTest(call):
                if self.is_in_team(cli):
                    cli.json("team", "leave")
                self.assertEqual(cli.json("documents"), documents)
                self.assertIn(old, map(links_in, cli.data.rglob("*.db")), "The earlier database is lost.")
        self.assertEqual(states, {True, False}, "Kills must fall on both sides of the link's removal.")
        self.assertEqual(self.alex.json("documents"), documents)
