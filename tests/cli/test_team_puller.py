"""Who pulls for a team, and how another takes over."""

import signal
import subprocess
import threading

from support.program import wait_until
from support.samples import pdf
from support.server import File, Reply, Request
from support.team import LONGEST_TAKEOVER, TeamCase, Workstation, ask_until

ALEX, SAM = "Bearer token-of-alex", "Bearer token-of-sam"


class Puller(TeamCase):
    """Each has another token for the team's account, by which the vendor tells whose request it is."""

    def setUp(self) -> None:
        super().setUp()
        self.sam = self.found_team()
        for each in (self.alex, self.sam):
            each.environment["SITE_TOKEN"] = f"token-of-{each.person}"
        account = ["site", "--kind=http", "--base-url", self.server.origin, "--token-env=SITE_TOKEN"]
        self.alex.json("account", "add", *account)
        self.gates = {ALEX: threading.Event(), SAM: threading.Event()}
        for gate in self.gates.values():
            self.addCleanup(gate.set)

    def senders(self) -> list[str | None]:
        return self.server.header_values("authorization")

    def start_pulling(self, workstation: Workstation, *options: str) -> "subprocess.Popen[str]":
        engine = workstation.start("run", *options)
        ask_until(lambda: workstation.puller() == workstation.person, f"{workstation.person} pulls")
        return engine

    def alex_is_in_mid_request(self, sam_stands_by: bool = True) -> "subprocess.Popen[str]":
        """Two more documents are queued. A request is answered once its sender's gate is open."""

        def answer(request: Request) -> Reply:
            self.gates[request.headers["authorization"]].wait()
            return File(pdf(request.path))(request)

        self.alex.json("config", "max-parallel", 1)
        ids = [self.alex.add(self.server.serve(f"/{n}.pdf", answer), "--account", "site") for n in (1, 2, 3)]
        engine = self.start_pulling(self.alex)
        if sam_stands_by:
            self.sam.start("run")
            ask_until(lambda: self.sam.online() == ["alex", "sam"], "Sam stands by")
        self.sam.queue(ids, self.senders)
        wait_until(self.senders, "Alex asks")
        return engine

    def assert_sam_takes_over(self) -> None:
        self.assertLess(ask_until(lambda: self.sam.puller() == "sam", "Sam pulls"), LONGEST_TAKEOVER)

    def assert_sam_does_the_rest(self) -> None:
        self.gates[SAM].set()
        ask_until(lambda: self.sam.pulls_left() == 0, "all is pulled")
        self.assertEqual(self.sam.stored(), {n: [pdf(f"/{n}.pdf")] for n in (1, 2, 3)})
        self.assertEqual(self.senders(), [ALEX, SAM, SAM, SAM])
        self.assertEqual(self.sam.json("dead-letters"), [])

    def test_another_goes_on_when_the_puller_quits(self) -> None:
        engine = self.alex_is_in_mid_request()
        engine.terminate()
        self.assertEqual(self.alex.finish(engine).returncode, 0)
        self.assert_sam_takes_over()
        self.assert_sam_does_the_rest()

    def test_a_puller_that_quits_need_not_be_outwaited(self) -> None:
        def has_resigned() -> str:
            return self.postgres.sql("SELECT puller_has_resigned FROM pulldesk.team", self.database).strip()

        engine = self.alex_is_in_mid_request(sam_stands_by=False)
        self.assertEqual(has_resigned(), "f")
        engine.terminate()
        self.alex.finish(engine)
        self.assertEqual(has_resigned(), "t")

    def test_another_takes_over_when_the_puller_is_killed(self) -> None:
        self.alex_is_in_mid_request().kill()
        self.assert_sam_takes_over()
        self.assert_sam_does_the_rest()

    def test_a_puller_that_slept_is_replaced_and_then_sends_nothing(self) -> None:
        engine = self.alex_is_in_mid_request()
        engine.send_signal(signal.SIGSTOP)
        self.assert_sam_takes_over()
        wait_until(lambda: SAM in self.senders(), "Sam asks")
        self.assertEqual(self.sam.online(), ["sam"])
        # Alex wakes to a finished download and a queue, while Sam's first request is still open.
        self.gates[ALEX].set()
        engine.send_signal(signal.SIGCONT)
        ask_until(lambda: self.sam.online() == ["alex", "sam"], "Alex stands by")
        self.assertEqual(self.sam.documents_on_disk(), {})
        self.assert_sam_does_the_rest()

    def test_a_preferred_workstation_takes_over_and_gives_back(self) -> None:
        self.start_pulling(self.alex)
        preferred = self.start_pulling(self.sam, "--preferred")
        self.alex.json("pull", self.track(self.alex, "first", "--account", "site"))
        preferred.terminate()
        ask_until(lambda: self.alex.puller() == "alex", "Alex pulls again")
        self.alex.json("pull", self.track(self.alex, "second", "--account", "site"))
        self.assertEqual(self.senders(), [SAM, ALEX])

    def test_a_run_waits_for_the_server(self) -> None:
        document = self.track(self.sam, "late", "--account", "site")
        self.stop_server()
        self.alex.start("run")
        wait_until(lambda: "cannot be reached" in self.alex.log(), "Alex misses the server")
        self.postgres.start()
        self.assertLess(ask_until(lambda: self.sam.puller() == "alex", "Alex pulls"), LONGEST_TAKEOVER)
        self.sam.json("pull", document)
        self.assertEqual(self.senders(), [ALEX])

    def test_a_puller_without_the_token_names_who_must_sign_in(self) -> None:
        del self.sam.environment["SITE_TOKEN"]
        document = self.track(self.alex, "guarded", "--account", "site")
        engine = self.start_pulling(self.sam)
        self.alex.json("pull", document, status=1)
        (hold,) = self.alex.json("status")["holds"]
        self.assertEqual(hold["cause"], "sign_in")
        self.assertRegex(hold["reason"], r'^sam on .* must sign in to "site"')
        self.assertEqual(self.senders(), [])

        engine.terminate()
        self.sam.finish(engine)
        self.start_pulling(self.alex)
        ask_until(lambda: self.alex.json("revisions"), "a puller that has the token stores it")
        self.assertEqual(self.senders(), [ALEX])
