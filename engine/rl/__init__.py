"""Both games as PettingZoo environments, for training bots. It needs the extra `rl`.

The names below are public and stable. docs/extending/training.md describes them.
"""

from engine.rl.environment import RoundEnv as raw_env
from engine.rl.environment import env
from engine.rl.table import choose_move

__all__ = ["choose_move", "env", "raw_env"]
