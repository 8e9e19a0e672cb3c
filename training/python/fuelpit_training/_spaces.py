from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray


class Choice(spaces.Discrete[np.int64]):
    """Samples from a mask without checking each of its entries, which would cost more than a step of the game."""

    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        if isinstance(mask, np.ndarray) and mask.shape == (self.n,) and probability is None:
            (allowed,) = mask.nonzero()
            if len(allowed):
                choice: np.int64 = allowed[int(self.np_random.random() * len(allowed))]
                return choice
        return super().sample(mask, probability)


class RowChoices(spaces.MultiDiscrete[np.int64]):
    """One choice for each row. Besides Gymnasium's tuple, `sample` takes the flat mask that an environment gives."""

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[np.int64]:
        if not isinstance(mask, np.ndarray) or probability is not None:
            return super().sample(mask, probability)
        rows = mask.reshape(len(self.nvec), -1)
        choices: NDArray[np.int64] = np.argmax(rows * (1 + self.np_random.random(rows.shape)), axis=1)
        return choices.astype(np.int64, copy=False)


def action_space(rows: int, choices: int) -> spaces.Space[Any]:
    return Choice(choices) if rows == 1 else RowChoices([choices] * rows)


def observation_space(size: int) -> spaces.Box[np.float32]:
    return spaces.Box(-1.0, 1.0, (size,), np.float32)
