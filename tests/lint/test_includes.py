"""The include check, on a small project that breaks one rule at a time."""

import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOUND = {
    "core/domain/CMakeLists.txt": "pulldesk_add_library(domain)",
    "core/domain/Time.h": "",
    "core/http/CMakeLists.txt": "pulldesk_add_library(http)",
    "core/http/Fetch.h": "",
    "core/store/CMakeLists.txt": "pulldesk_add_library(store PUBLIC pulldesk::domain Qt6::Sql)",
    "core/store/Store.h": '#include "core/domain/Time.h"',
    "core/engine/CMakeLists.txt": "pulldesk_add_library(engine PUBLIC pulldesk::store LINK pulldesk::http)",
    "core/engine/desk/Desk.h": '#include "core/store/Store.h"',
    "core/engine/desk/Desk.cpp": '#include "core/http/Fetch.h"',
    "ui/common/CMakeLists.txt": "pulldesk_add_library(ui_common LINK pulldesk::engine)",
    "ui/common/Page.h": "",
    "ui/common/Page.cpp": '#include "core/domain/Time.h"\n#include "core/engine/desk/Desk.h"',
}


def check(changes):
    with tempfile.TemporaryDirectory() as root:
        for name, text in (SOUND | changes).items():
            path = Path(root, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        script = Path(__file__).with_name("includes.py")
        return subprocess.run([sys.executable, script, root], capture_output=True, text=True, check=False)


class Includes(unittest.TestCase):
    def test_a_sound_project_passes(self):
        result = check({})
        self.assertEqual((result.returncode, result.stderr), (0, ""))

    def test_each_rule_can_fail(self):
        for file, text, finding in (
            ("ui/common/Page.cpp", '\n#include "core/store/Store.h"', "Page.cpp:2: core/store/Store.h is not for ui"),
            ("ui/common/Page.cpp", "#include <core/store/Store.h>", "is not for ui"),
            ("ui/common/Page.cpp", '#include "ui/../core/store/Store.h"', "is not a path from the project's root"),
            ("core/domain/Time.h", '#include "ui/common/Page.h"', "is not for core"),
            ("ui/common/Page.cpp", '#include "core/http/Fetch.h"', "needs pulldesk::http under LINK"),
            ("core/engine/Engine.h", '#include "core/http/Fetch.h"', "needs pulldesk::http under PUBLIC"),
            ("core/engine/desk/Desk.h", "", "no header needs pulldesk::store"),
        ):
            with self.subTest(finding):
                result = check({file: text})
                self.assertEqual(result.returncode, 1)
                self.assertIn(finding, result.stderr)
