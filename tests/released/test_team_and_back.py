"""The first release's data folder answers as it did: in a team, and after it has left again."""

import shutil
import tempfile
import unittest
from pathlib import Path
from typing import Any

from scene import Question, Scene, load
from support.postgres import Postgres
from test_released import CORRECTED, differences, start_of_note

READING = {"documents", "revisions", "status", "dead-letters", "events", "watches", "verify", "attempts", "export"}


def only_reads(command: list[str]) -> bool:
    if command[0] in READING:
        return "--repair" not in command
    return command in (["policy"], ["config"], ["account", "list"])


class TeamAndBack(unittest.TestCase):
    maxDiff = None
    postgres: Postgres

    @classmethod
    def setUpClass(cls) -> None:
        """A team goes by its server's clock, so that is put back to the fixture's day as well."""
        scratch = Path(tempfile.mkdtemp(prefix="pulldesk-test-"))
        cls.addClassCleanup(shutil.rmtree, scratch)
        scene = Scene(scratch)
        scene.close()
        # The server may run as a user who cannot read the build folder.
        scratch.chmod(0o755)
        shim = Path(shutil.copyfile(scene.cli.environment["LD_PRELOAD"], scratch / "shim.so"))
        shim.chmod(0o755)
        shifted = {"LD_PRELOAD": str(shim), "FAULT_CLOCK": scene.cli.environment["FAULT_CLOCK"]}
        cls.postgres = Postgres(environment=shifted)
        cls.addClassCleanup(cls.postgres.close)

    def new_scene(self) -> Scene:
        scratch = tempfile.TemporaryDirectory(prefix="pulldesk-test-")
        self.addCleanup(scratch.cleanup)
        scene = Scene(Path(scratch.name).resolve())
        self.addCleanup(scene.close)
        return scene

    def new_team(self, database: str) -> Scene:
        scene = self.new_scene()
        scene.copy_data_folder()
        scene.cli.json("team", "create", self.postgres.new_database(database))
        # Whatever is answered from now on has come from the server.
        for path in scene.cli.data.glob("pulldesk.db*"):
            path.unlink()
        return scene

    def assert_answers(self, scene: Scene, each: dict[str, Any]) -> None:
        question = Question(**each["question"])
        command = " ".join(question.command)
        with self.subTest(command):
            answers = [each["answer"], scene.ask(question)]
            if command.startswith("account note"):
                answers = [start_of_note(answer) for answer in answers]
            self.assertEqual(list(differences(*answers)), CORRECTED.get(command, []))

    def test_what_only_reads_answers_as_it_did_in_a_team(self) -> None:
        scene = self.new_team("staying")
        questions = [each for each in load("answers.json") if only_reads(each["question"]["command"])]
        self.assertTrue(questions)
        for each in questions:
            self.assert_answers(scene, each)

    def test_every_command_answers_as_it_did_after_leaving(self) -> None:
        left = self.new_team("leaving").cli
        self.assertIsNone(left.json("team", "leave")["url"])
        for each in load("answers.json"):
            scene = self.new_scene()
            shutil.copytree(left.data, scene.cli.data)
            self.assert_answers(scene, each)
