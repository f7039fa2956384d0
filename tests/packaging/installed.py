"""Use an installed copy as a user would, with nothing but the standard library beside it.

    python -I tests/packaging/installed.py c|python compiled|interpreted

The arguments are the back end and the engine that it must have. The expected figures can be
counted by hand.
"""

import importlib
import pkgutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

import poker_rules
from poker_rules import Action, Hand, Rules, evaluate, evaluate_many
from poker_rules.cli._main import COMMANDS, main
from poker_rules.odds import equity


def check_the_library(backend, engine):
    assert backend == poker_rules.BACKEND
    assert (engine == "compiled") == poker_rules.COMPILED
    assert Path(poker_rules.__file__).is_relative_to(sysconfig.get_path("platlib"))
    assert poker_rules.__version__ == metadata.version("poker-rules")
    for module in pkgutil.iter_modules(poker_rules.__path__):
        if module.ispkg:
            package = importlib.import_module(f"poker_rules.{module.name}")
            assert all(hasattr(package, name) for name in package.__all__)

    assert int(evaluate("As Ks Qs Js Ts 2d 2c")) == 7462
    assert list(evaluate_many(bytes([51, 47, 43, 39, 35, 1, 0]) * 200)) == [7462] * 200
    # Nine hearts, three aces and three kings among 44 cards.
    assert abs(equity(["AhKh", "QsQd"], board="2h 7h 9c 3s").equities[0] - 15 / 44) < 1e-12

    hand = Hand(Rules(1, 2), [50, 80], hole_cards=["AsAd", "KsKd"], board="2c 7d 9h Js 3c")
    hand.act(Action.all_in())
    hand.act(Action.call())
    assert hand.payoffs == (50, -50)


def check_the_command(backend, engine):
    script = Path(sysconfig.get_path("scripts"), "poker-rules")
    version = subprocess.run([script, "--version"], capture_output=True, text=True, check=True)
    assert version.stdout.startswith(f"poker-rules {poker_rules.__version__} ({backend} back end")
    assert engine in version.stdout
    for command in COMMANDS:
        importlib.import_module(f"poker_rules.cli._{command}")
    assert main(["simulate", "--hands", "5", "--seed", "7"]) == 0


if __name__ == "__main__":
    check_the_library(*sys.argv[1:])
    check_the_command(*sys.argv[1:])
