"""python -m mcc"""

from mcc.cli import start

start()
