"""Gymnasium environments for 2048 and Drop Merge. Importing this registers them.

>>> import gymnasium
>>> envs = gymnasium.make_vec("dropmerge/2048-v0", num_envs=4096)
>>> observations, info = envs.reset(seed=0)
>>> observations, rewards, terminated, truncated, info = envs.step(envs.hint_actions(depth=1))
>>> observations.shape, info["action_mask"].shape
((4096, 4, 4), (4096, 4))
"""

try:
    import gymnasium
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(
        f"dropmerge.rl needs Gymnasium and NumPy ({error}): "
        "install the extra 'rl', as with pip install '.[rl]' in a clone",
        name=error.name,
    ) from error

from dropmerge.rl._single import DropMergeEnv, Game2048Env
from dropmerge.rl._teacher import hint_values
from dropmerge.rl._vector import DropMergeVectorEnv, Game2048VectorEnv

__all__ = ["DropMergeEnv", "DropMergeVectorEnv", "Game2048Env", "Game2048VectorEnv", "hint_values"]

for _name, _game in (("2048", "Game2048"), ("DropMerge", "DropMerge")):
    # The environments check their own order of calls. Gymnasium's wrappers for that would slow
    # every step, and hide methods such as action_masks.
    gymnasium.register(
        f"dropmerge/{_name}-v0",
        entry_point=f"{__name__}:{_game}Env",
        vector_entry_point=f"{__name__}:{_game}VectorEnv",
        order_enforce=False,
        disable_env_checker=True,
    )
