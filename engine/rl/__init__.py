"""Both games as PettingZoo environments, for training bots. It needs the extra `rl`.

The names below are public and stable. docs/bots.md describes the observations and the actions.
"""

from engine.rl.environment import RoundEnv as raw_env
from engine.rl.environment import env
from engine.rl.table import choose_move

__all__ = ["choose_move", "env", "raw_env"]
