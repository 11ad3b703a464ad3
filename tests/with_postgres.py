#!/usr/bin/env python3
"""Runs a command beside a PostgreSQL server of its own, whose address is in PULLDESK_TEST_SERVER.

Usage: tests/with_postgres.py COMMAND [ARGUMENT...]
"""

import contextlib
import os
import subprocess
import sys

sys.dont_write_bytecode = True

from cli.support.postgres import Postgres  # noqa: E402

LOG_SHOWN = 4000

if __name__ == "__main__":
    with contextlib.closing(Postgres()) as server:
        status = subprocess.call(sys.argv[1:], env=os.environ | {"PULLDESK_TEST_SERVER": server.url("postgres")})
        if status != 0:
            print("The server's log ends:", server.log()[-LOG_SHOWN:], sep="\n")
    sys.exit(status)
