"""The scene's deals and hands, numbered, as arrays."""

from collections.abc import Iterable

import numpy as np

from viewer.arrays import starts
from viewer.world.dealing import Deal


class Hands:
    def __init__(self, deals: Iterable[Deal]) -> None:
        self.number = {deal: index for index, deal in enumerate(dict.fromkeys(deals))}
        hands = [hand for deal in self.number for hand in deal]
        self.types = np.array([(hand.first, hand.count) for hand in hands])
        self.width = np.array([hand.width for hand in hands])
        self.bays = np.array([hand.bays for hand in hands])
        self.wide = (self.width > 0) | (self.bays > 1)

        # Of each deal.
        sizes = np.array([len(deal) for deal in self.number])
        self.first = starts(sizes)
        self.has_narrow, self.has_wide = ~self.wide[self.first], self.wide[self.first + sizes - 1]
        self._odds = np.ones((len(sizes), sizes.max()))
        for row, deal in zip(self._odds, self.number, strict=True):
            weights = np.cumsum([hand.weight for hand in deal])
            row[: len(deal)] = weights / weights[-1]

    def drawn(self, deal: np.ndarray, bits: np.ndarray) -> np.ndarray:
        """One hand of each deal, by their weights."""
        return self.first[deal] + (bits[:, None] / 2**32 >= self._odds[deal]).sum(axis=1)

    def span(self, hand: np.ndarray, bay_width: np.ndarray) -> np.ndarray:
        """How many bays a hand's rooms would like, which need not be a whole number."""
        return np.maximum(self.width[hand] / bay_width, self.bays[hand])
