"""Webhooks, the heartbeat and the status page, as a scheduled `pull` serves them."""

import json

from support.case import CliCase
from support.network import Authority, Proxy
from support.program import Record, wait_until
from support.samples import pdf
from support.server import File, Raw, Reply, Server, Step, Then, refusing_port

SECRET = "5e3c7e7d11aa"


class AlertTest(CliCase):
    def setUp(self) -> None:
        super().setUp()
        self.hook = self.new_server()

    def add_alert(self, *steps: Step, hook: Server | None = None) -> None:
        self.cli.environment["HOOK"] = (hook or self.hook).serve("/hook", *steps) + f"?sig={SECRET}"
        self.cli.json("alert", "add", "team", "--url-env", "HOOK", "--format", "json")

    def posts(self) -> list[Record]:
        return [json.loads(request.body) for request in self.hook.requests]

    def notices(self) -> list[str]:
        return [notice["kind"] for notice in self.cli.json("status")["notices"]]

    def test_a_pull_sends_its_own_news_and_nothing_from_before(self) -> None:
        self.cli.add(self.server.serve("/old.pdf", File(pdf("old"))))
        self.cli.json("pull")
        self.add_alert(Reply(200))
        self.cli.add(self.server.serve("/a.pdf", File(pdf("a"))), "--number", "A-101", "--title", "Plan")
        for number in range(4):
            self.cli.add(self.server.serve(f"/{number}.pdf", Reply(403)) + "?token=9f8e7d6c5b4a")
        self.cli.json("pull", status=1)
        self.cli.json("pull", status=1)

        arrivals, letters = self.posts()
        self.assertEqual((arrivals["kind"], arrivals["count"]), ("arrivals", 1))
        self.assertEqual(arrivals["items"][0]["name"], "A-101 Plan")
        self.assertEqual((letters["kind"], letters["count"]), ("dead_letters", 4))
        self.assertEqual({item["id"] for item in letters["items"]}, {d["id"] for d in self.cli.json("dead-letters")})
        self.assertNotIn("9f8e7d6c5b4a", json.dumps(letters))

    def test_a_kill_during_a_post_repeats_it_under_the_same_id(self) -> None:
        self.add_alert(Raw(then=Then.STALL), Reply(200))
        self.cli.add(self.server.serve("/a.pdf", Reply(403)))
        pull = self.cli.start("pull")
        wait_until(lambda: self.hook.requests, "the message is posted")
        pull.kill()
        self.cli.finish(pull)
        self.cli.json("pull", status=1)
        first, second = self.posts()
        self.assertEqual(first, second)

    def test_a_failing_webhook_is_a_notice_and_changes_no_exit_status(self) -> None:
        self.add_alert(Reply(500), Reply(200))
        self.cli.add(self.server.serve("/a.pdf", File(pdf())))
        self.cli.json("pull")
        self.assertEqual(self.notices(), ["alert_failed"])
        self.assertEqual(self.cli.json("alert", "list")[0]["waiting"], 1)
        self.cli.json("pull")
        self.assertEqual(self.notices(), [])
        self.assertEqual(self.cli.json("alert", "list")[0]["waiting"], 0)

    def test_a_missing_variable_is_named_and_the_message_waits(self) -> None:
        self.assertIn("HOOK is not set", self.cli.run("alert", "add", "team", "--url-env=HOOK", "--format=json").stderr)
        self.cli.add(self.server.serve("/a.pdf", File(pdf())))
        self.cli.json("pull")
        self.assertIn("HOOK is not set", self.cli.json("status")["notices"][0]["message"])
        self.cli.json("pull", env={"HOOK": self.hook.serve("/hook", Reply(200))})
        self.assertEqual([post["kind"] for post in self.posts()], ["arrivals"])

    def test_the_address_is_only_in_the_secret_store(self) -> None:
        self.cli.json("config", "secret-store", "file")
        self.cli.add(self.server.serve("/a.pdf", File(pdf())))
        with refusing_port() as port:
            addresses = {"echo": self.hook.serve(f"/{SECRET}", Reply(400, SECRET.encode()))}
            addresses["down"] = f"http://127.0.0.1:{port}/{SECRET}"
            for name, address in addresses.items():
                adding = self.cli.start("alert", "add", name, "--url-stdin", "--format", "slack")
                self.assertEqual(self.cli.finish(adding, address + "\n").returncode, 0)
                self.assertTrue(self.cli.json("alert", "test", name, status=1)["problem"])
            self.cli.json("pull")
        self.cli.json("export", "setup", self.scratch / "setup.json")
        for command in (["alert", "list"], ["status"], ["config"]):
            self.cli.run(*command)

        written = [path for path in self.scratch.rglob("*") if path.is_file() and path.name != "secrets.json"]
        everything = self.cli.printed.encode() + b"".join(path.read_bytes() for path in written)
        for secret in (SECRET, f"127.0.0.1:{port}", f"127.0.0.1:{self.hook.port}"):
            self.assertFalse(secret.encode() in everything, secret)
        for name in addresses:
            self.cli.json("alert", "remove", name)
        self.assertNotIn("alert-", (self.cli.data / "secrets.json").read_text())

    def test_bad_input_is_refused_without_quoting_an_address(self) -> None:
        address = f"{self.hook.origin}/{SECRET}"
        self.cli.environment |= {"HOOK": address, "BARE": f"hooks.example.test/{SECRET}"}
        self.cli.json("alert", "add", "team", "--url-env=HOOK", "--format=teams")
        for arguments, words in (
            (["add", "TEAM", "--url-env=HOOK", "--format=json"], "already"),
            (["add", "other", "--url-env=HOOK"], "--format"),
            (["add", "other", "--url-env=HOOK", "--format=mail"], "json, teams, slack"),
            (["add", "other", "--format=json"], "either"),
            (["add", "other", "--url-env=HOOK", "--url-stdin", "--format=json"], "either"),
            (["add", "other", "--url-stdin", "--format=json"], "empty"),
            (["add", "other", "--url-env=BARE", "--format=json"], "https://"),
            (["add", "other", "--url-env", address, "--format=json"], "name of the environment variable"),
            (["add", address, "--url-env=HOOK", "--format=json"], "no address"),
            (["test", "other"], "no alert"),
            (["remove", "other"], "no alert"),
        ):
            with self.subTest(arguments):
                refused = self.cli.run("alert", *arguments)
                self.assertEqual(refused.returncode, 2)
                self.assertIn(words, refused.stderr)
                self.assertNotIn(SECRET, refused.stderr)
        self.assertEqual([alert["name"] for alert in self.cli.json("alert", "list")], ["team"])

    def test_posts_use_the_proxy_and_the_authority(self) -> None:
        authority = Authority(self.scratch)
        secure = self.new_server(authority.issue())
        proxy = Proxy(self.scratch, "site", "proxy-word")
        self.addCleanup(proxy.close)
        self.cli.json("config", "secret-store", "file")
        self.cli.json("config", "proxy", f"http://site:proxy-word@{proxy.address}")
        self.add_alert(Reply(200), hook=secure)
        self.assertIn("certificate", self.cli.json("alert", "test", "team", status=1)["problem"])

        self.cli.json("config", "ca-file", authority.certificate)
        tunnels = len(proxy.requests())
        self.cli.add(self.server.serve("/a.pdf", File(pdf())))
        self.cli.json("pull")
        self.assertEqual([json.loads(request.body)["kind"] for request in secure.requests], ["arrivals"])
        self.assertTrue(any(f"CONNECT 127.0.0.1:{secure.port}" in line for line in proxy.requests()[tunnels:]))

    def test_a_pull_calls_the_monitor_and_leaves_the_status_page(self) -> None:
        address = self.hook.serve("/ping", Reply(200))
        self.assertEqual(self.cli.run("config", "heartbeat-url", "monitor").returncode, 2)
        self.assertEqual(self.cli.json("config", "heartbeat-url", address), {"heartbeat-url": address})
        self.cli.json("config", "max-parallel", 3)
        self.cli.add(self.server.serve("/a.pdf", File(pdf())))
        self.cli.json("pull")
        self.assertEqual(len(self.hook.requests), 1)
        (page,) = self.cli.working_files("status*")
        self.assertIn("<td>Depot</td><td>1</td><td>0</td>", page.read_text())

        self.assertEqual(self.cli.json("config", "heartbeat-url", "none"), {"heartbeat-url": None})
        self.cli.json("pull")
        self.assertEqual(len(self.hook.requests), 1)
