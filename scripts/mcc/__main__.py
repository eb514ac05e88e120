import io
import sys

from mcc.cli import main

if isinstance(sys.stdout, io.TextIOWrapper):
    sys.stdout.reconfigure(errors="replace")  # an ASCII terminal must not cost the results
sys.exit(main(sys.argv[1:]))
