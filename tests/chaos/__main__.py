"""`python -m tests.chaos`: the long run. Its folder, with the logs, stays if it fails."""

import argparse
import asyncio
import secrets
import shutil
import tempfile
from pathlib import Path

from tests.chaos.rounds import survive, survive_promotes

parser = argparse.ArgumentParser(prog="python -m tests.chaos")
parser.add_argument("--seed", type=int, default=secrets.randbelow(10**6))
parser.add_argument(
    "--rounds", type=int, default=7, help="of 100 faults each, before that of promotes"
)
broken = parser.add_mutually_exclusive_group()
for flag, module, text in (
    ("--unfenced", "tests.chaos.unfenced", "take the fence out; it must fail"),
    ("--one-by-one", "tests.chaos.one_by_one", "let each step publish; it must fail"),
):
    broken.add_argument(flag, dest="command", action="store_const", const=module, help=text)
parser.set_defaults(command="rerail")
options = parser.parse_args()

root = Path(tempfile.mkdtemp(prefix="rerail-chaos-"))
print(f"Seed {options.seed}, in {root}")


def play(scenario, folder, **more):
    (root / folder).mkdir()
    settings = {"seed": options.seed, "size": 100, "command": options.command, **more}
    for counts in asyncio.run(scenario(root / folder, **settings)):
        print("", *(f"{count:>6}  {what}" for what, count in sorted(counts.items())), sep="\n")


if options.rounds:
    play(survive, "all", rounds=options.rounds)
play(survive_promotes, "promotes")
shutil.rmtree(root)
print("\nNo row was lost or doubled, no execution was stuck, and every rollback was exact.")
print("No reader saw a mixture, an empty table or a held run.")
