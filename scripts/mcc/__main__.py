"""python -m mcc"""

import sys

# Many containers turn it off, since pip compiles what it installs. Nothing compiles a clone.
sys.dont_write_bytecode = False

from mcc.cli import start  # noqa: E402

start()
