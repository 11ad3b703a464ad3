"""The demo, which takes most of a minute on purpose."""

from support.case import CliCase


class Demo(CliCase):
    def test_it_ends_with_documents_and_dead_letters(self) -> None:
        demo = self.new_program("demo")
        tally = demo.json("demo", "--data-dir", demo.data)
        self.assertEqual(tally["waiting"], 0)
        self.assertEqual(len(demo.stored()), tally["stored"])
        self.assertEqual(len(demo.json("dead-letters")), tally["failed"])
        self.assertTrue(tally["stored"] > tally["failed"] > 0, tally)
        self.assertEqual(len(demo.json("project", "list")), 12)
        self.assertEqual({account["kind"] for account in demo.json("account", "list")}, {"procore", "autodesk", "bluebeam"})

    def test_it_keeps_out_of_a_data_folder_in_use(self) -> None:
        refused = self.cli.run("demo", "--data-dir", self.cli.data)
        self.assertEqual(refused.returncode, 2)
        self.assertIn("not empty", refused.stderr)
        self.assertEqual(self.cli.json("documents"), [])
