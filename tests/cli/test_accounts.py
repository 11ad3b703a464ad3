"""Account commands and the holds, across processes."""

from support.case import CliCase
from support.program import wait_until
from support.server import Reply

WAIT_AN_HOUR = Reply(429, headers={"Retry-After": "3600"})


class HoldsAcrossProcesses(CliCase):
    def setUp(self) -> None:
        super().setUp()
        self.add_account(self.server, "a-token")
        self.server.serve("/", WAIT_AN_HOUR)
        self.url = self.server.serve("/a.pdf", WAIT_AN_HOUR)

    def test_a_wait_that_a_test_meets_holds_later_commands(self) -> None:
        self.cli.add(self.url, "--account", "site")
        self.cli.json("account", "test", "site", status=1)
        self.assertIn("on hold", self.cli.json("account", "test", "site", status=1)["message"])
        self.cli.json("pull", status=3)
        self.assertEqual(len(self.server.requests), 1)

        self.cli.json("resume", self.server.origin)
        self.server.serve("/", Reply(200))
        self.cli.json("account", "test", "site")

    def test_it_holds_an_engine_that_is_running(self) -> None:
        self.start_engine()
        self.cli.json("account", "test", "site", status=1)
        self.cli.add(self.url, "--account", "site")
        self.cli.json("pull", status=3)
        self.assertEqual(len(self.server.requests), 1)

    def test_a_wait_that_the_engine_meets_holds_a_test(self) -> None:
        self.start_engine()
        self.cli.add(self.url, "--account", "site")
        self.cli.json("pull", status=3)
        wait_until(lambda: self.cli.json("status")["holds"], "the host is held")
        self.assertIn("on hold", self.cli.json("account", "test", "site", status=1)["message"])
        self.assertEqual(len(self.server.requests), 1)
