"""Large files over several connections, on lines that really are slow."""

import errno
import json
import subprocess
from dataclasses import replace

from support.case import CliCase
from support.faults import Faults
from support.line import Line
from support.network import Authority, Nginx, Proxy
from support.program import wait_until
from support.samples import digest, drawing
from support.server import File, Framing, Reply, Request, range_start, redirect

MIB = 1 << 20
RANGES = {"Accept-Ranges": "bytes"}
SET = File(drawing("set", 12 * MIB), RANGES)


class SplitCase(CliCase):
    def pull_set(self, file: File = SET) -> str:
        """Returns the message of the last attempt."""
        self.cli.json("pull")
        self.assertTrue(self.cli.stored()[1] == [file.body], "Other bytes were stored.")
        self.assertEqual(self.cli.working_files(), [])
        return str(self.cli.json("attempts", 1)[-1]["message"])

    def start_split_pull(self, line: Line, env: dict[str, str] | None = None) -> "subprocess.Popen[str]":
        pull = self.cli.start("pull", env=env)
        wait_until(lambda: line.open == 6, "it is split")
        return pull


class Speed(SplitCase):
    def test_nginx_with_a_cap_on_each_connection(self) -> None:
        authority = Authority(self.scratch)
        authority.issue()
        nginx = Nginx(self.scratch, "limit_rate 1m;")
        self.addCleanup(nginx.close)
        file = File(drawing("nginx", 24 * MIB))
        self.cli.json("config", "ca-file", authority.certificate)
        self.cli.add(nginx.serve("set.dwg", file.body))
        self.assertIn("6 connections", self.pull_set(file))
        self.assertEqual(len(self.cli.json("attempts", 1)), 1)

    def test_a_line_that_is_capped_as_a_whole_gets_its_connections_back(self) -> None:
        line = Line(4 * MIB, shared=True)
        file = File(drawing("long", 40 * MIB), RANGES)
        self.cli.add(self.server.serve("/set.dwg", line.carrying(file)))
        pull = self.start_split_pull(line)
        wait_until(lambda: line.open == 1, "one connection is left")
        self.assertLess(line.sent, len(file.body) * 0.75)
        line.speed = 100 * MIB
        self.assertEqual(self.cli.finish(pull).returncode, 0)
        self.assertTrue(self.cli.stored()[1] == [file.body])

    def test_max_segments(self) -> None:
        self.assertIn("max-segments must be", self.cli.run("config", "max-segments", 0).stderr)
        self.assertEqual(self.cli.json("config", "max-segments", 3), {"max-segments": 3})
        self.cli.add(self.server.serve("/set.dwg", Line(2 * MIB).carrying(SET)))
        self.assertIn("3 connections", self.pull_set())

        self.cli.json("export", "setup", self.scratch / "setup.json")
        self.assertEqual(json.loads((self.scratch / "setup.json").read_text())["settings"]["max_segments"], 3)

    def test_a_waiting_document_takes_the_slot_of_a_segment(self) -> None:
        line = Line(MIB // 4)
        self.cli.add(self.server.serve("/set.dwg", line.carrying(SET)))
        self.start_engine()
        self.start_split_pull(line)

        def once_there_is_room(_: Request) -> Reply:
            wait_until(lambda: line.open < 6, "a segment has given way")
            return Reply(200, drawing())

        self.cli.json("pull", self.cli.add(self.server.serve("/small.dwg", once_there_is_room)))
        self.assertEqual(list(self.cli.stored()), [2])
        self.assertGreater(line.open, 1)


class Checks(SplitCase):
    def test_the_vendors_checksum_covers_every_segment(self) -> None:
        file = replace(SET, headers=RANGES | {"Content-MD5": digest("md5", SET.body)})
        line = Line(2 * MIB)

        def rotten(request: Request) -> Reply:
            reply = file(request)
            return replace(reply, body=reply.body[:-1] + b"!")

        url = self.server.serve("/set.dwg", line.carrying(rotten))
        self.cli.json("policy", "all", "--max-attempts", 1)
        self.cli.add(url)
        self.pull_fails("checksum_mismatch")
        self.server.serve("/set.dwg", line.carrying(file))
        self.assertIn("connections", self.pull_set())

    def test_a_signed_link_is_shared_and_stays_secret(self) -> None:
        storage = self.new_server()
        link = storage.serve("/blob", Line(2 * MIB).carrying(SET)) + "?sig=very-secret-signature"
        self.add_account(self.server, "very-secret-token")
        self.cli.add(self.server.serve("/set.dwg", redirect(link)), "--account", "site")
        self.assertIn("connections", self.pull_set())
        self.assertEqual(len(self.server.requests), 1)
        self.assertEqual(set(storage.header_values("authorization")), {None})
        self.assertNotIn("very-secret", self.cli.printed + self.cli.log())

    def test_a_link_that_expires_midway_costs_no_attempt(self) -> None:
        served = Line(4 * MIB).carrying(SET)
        link = self.server.serve("/blob", served, served, Reply(403)) + "?sig=1"
        self.cli.add(self.server.serve("/set.dwg", redirect(link)))
        self.assertIn("2 connections", self.pull_set())
        self.assertEqual(len(self.cli.json("attempts", 1)), 1)

    def test_each_segment_has_the_attempts_cookies(self) -> None:
        self.server.serve("/blob", Line(2 * MIB).carrying(SET))
        self.cli.add(self.server.serve("/set.dwg", Reply(302, headers={"Location": "/blob", "Set-Cookie": "a=b"})))
        self.assertIn("connections", self.pull_set())
        self.assertEqual(set(self.server.header_values("cookie")[1:]), {"a=b"})

    def test_through_a_proxys_tunnel(self) -> None:
        authority = Authority(self.scratch)
        proxy = Proxy(self.scratch, "clerk", "password")
        self.addCleanup(proxy.close)
        self.cli.json("config", "ca-file", authority.certificate)
        self.cli.json("config", "secret-store", "file")
        self.cli.json("config", "proxy", f"http://clerk:password@{proxy.address}")
        self.cli.add(self.new_server(authority.issue()).serve("/set.dwg", Line(2 * MIB).carrying(SET)))
        self.assertIn("connections", self.pull_set())
        self.assertGreater(len(proxy.requests()), 2)

    def test_a_server_that_cuts_every_reply_meets_the_cap(self) -> None:
        self.cli.add(self.server.serve("/set.dwg", Line(MIB).carrying(lambda request: SET(request).cut(300_000))))
        self.pull_fails("truncated")
        self.assertEqual(len(self.cli.json("attempts", 1)), 3)
        self.assertLessEqual(len(self.server.requests), 3 * 7)

    def test_a_full_disk_spends_no_attempt(self) -> None:
        self.cli.json("policy", "all", "--max-attempts", 1)
        faults = Faults(self.scratch)
        line = Line(MIB // 4)
        self.cli.add(self.server.serve("/set.dwg", line.carrying(SET)))
        pull = self.start_split_pull(line, faults.environment)
        faults.fail("write", errno.ENOSPC, ".pulldesk/")
        wait_until(lambda: line.open == 0, "every segment has ended")
        line.speed = 100 * MIB
        faults.mend()
        self.cli.finish(pull)
        self.pull_set()
        self.assertEqual(self.cli.json("attempts", 1)[0]["error_code"], "storage_failed")


class AcrossAKill(SplitCase):
    def kill_midway(self) -> int:
        """Returns how many requests there have been."""
        self.line = Line(MIB // 2)
        self.cli.add(self.server.serve("/set.dwg", self.line.carrying(SET)))
        pull = self.start_split_pull(self.line)
        wait_until(lambda: self.noted_in_islands() > 3 * MIB, "the islands have grown")
        pull.kill()
        self.cli.finish(pull)
        self.assertEqual(self.cli.documents_on_disk(), {})
        self.line.speed = 8 * MIB
        return len(self.server.requests)

    def noted_in_islands(self) -> int:
        try:
            islands = json.loads(self.cli.working_files("*.checkpoint.tmp")[0].read_text())["islands"]
        except (IndexError, KeyError, ValueError):
            return 0
        return sum(end - begin for begin, end, _ in islands)

    def test_every_segment_is_resumed(self) -> None:
        before = self.kill_midway()
        self.pull_set()
        self.assertGreater(range_start(self.server.requests[before]), 0)
        self.assertLess(self.cli.json("attempts", 1)[-1]["bytes"], len(SET.body) - 3 * MIB)

    def test_an_island_that_a_power_loss_has_damaged_is_fetched_again(self) -> None:
        self.kill_midway()
        with self.cli.working_files("*.part.tmp")[0].open("r+b") as part:
            part.seek(range_start(self.server.requests[1]) + 1000)
            part.write(bytes(4096))
        self.pull_set()

    def test_islands_of_an_earlier_version_are_dropped(self) -> None:
        self.kill_midway()
        new = File(drawing("new", 12 * MIB), RANGES)
        self.server.serve("/set.dwg", self.line.carrying(new))
        self.pull_set(new)

    def test_a_resume_that_cannot_be_split_fills_the_holes(self) -> None:
        self.kill_midway()
        self.server.serve("/set.dwg", lambda request: replace(SET(request), framing=Framing.CHUNKS))
        self.assertIn("Resumed", self.pull_set())
