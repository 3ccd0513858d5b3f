"""Monte Carlo tree search.

A node stands for a sequence of moves, not a position. Every iteration draws the unknown
pieces and refills afresh, so no plan can rest on one lucky future.
"""

from __future__ import annotations

from math import log, sqrt
from typing import Final, final

from rules_engine import Bot, Game, Random

from .standing import outcome

EXPLORATION: Final = 1.0
FAIR_SAMPLE: Final = 20  # playouts, for each first move


@final
class Node:
    """The totals of the playouts through a move, as seen by the player who made it."""

    def __init__(self, player: int) -> None:
        self.player: Final = player
        self.children: Final[dict[tuple[int, ...], Node]] = {}
        self.visits = 0
        self.outcomes = 0
        self.values = 0


@final
class Tree:
    def __init__(self, game: Game, first_moves: list[tuple[int, ...]], random: Random) -> None:
        self.game: Final = game
        self.first_moves: Final = first_moves
        self.random: Final = random
        self.root: Final = Node(game.player)
        self.lowest = self.highest = game.value(game.player)

    def grow(self, horizon: int) -> None:
        """Walk down to a new node, play on at random, and credit the nodes on the way."""
        game = self.game.copy(self.random.seed())
        node = self.root
        node.visits += 1
        path: list[Node] = []
        while node.visits and not game.over:
            move = self._select(node, game)
            node = node.children[move]
            path.append(node)
            game.play(move)
        game.autoplay((), horizon)
        values = [game.value(player) for player in range(game.rules.players)]
        for node in path:
            node.visits += 1
            node.outcomes += outcome(game, node.player)
            node.values += values[node.player]
        reached = values[self.root.player]
        self.lowest, self.highest = min(self.lowest, reached), max(self.highest, reached)

    def best_move(self) -> tuple[int, ...]:
        children = self.root.children
        return max(children, key=lambda move: (children[move].visits, self._worth(children[move])))

    def _select(self, node: Node, game: Game) -> tuple[int, ...]:
        """An untried move, which gains a node; else the best by its upper confidence bound."""
        legal = self.first_moves if node is self.root else game.legal_moves()
        untried = [move for move in legal if move not in node.children]
        if untried:
            move = self.random.choice(untried)
            node.children[move] = Node(game.player)
            return move
        doubt = EXPLORATION * sqrt(log(node.visits))
        bounds = [self._bound(node.children[move], doubt) for move in legal]
        top = max(bounds)
        return self.random.choice([move for i, move in enumerate(legal) if bounds[i] == top])

    def _bound(self, node: Node, doubt: float) -> float:
        return self._worth(node) + doubt / sqrt(node.visits)

    def _worth(self, node: Node) -> float:
        """Values are scaled so that all the range seen is worth half of a win over a loss."""
        return (node.outcomes + node.values / max(1, self.highest - self.lowest)) / node.visits


@final
class TreeSearch(Bot):
    def __init__(self, iterations: int, horizon: int) -> None:
        self.iterations: Final = iterations
        self.horizon: Final = horizon

    def choose(self, game: Game, random: Random) -> tuple[int, ...]:
        legal = game.legal_moves()
        afters = [game.copy() for _ in legal]
        for index, move in enumerate(legal):
            afters[index].play(move)
            if len(legal) == 1 or afters[index].winner == game.player:
                return move
        is_crowded = len(legal) * FAIR_SAMPLE > self.iterations
        best = self._search(game, _promising(game, legal, afters) if is_crowded else legal, random)
        if game.rules.players > 1 and (threat := _winning_reply(game, best, None)) is not None:
            safe = [move for move in legal if _winning_reply(game, move, threat) is None]
            if safe:
                return safe[0] if len(safe) == 1 else self._search(game, safe, random)
        return best

    def _search(self, game: Game, moves: list[tuple[int, ...]], random: Random) -> tuple[int, ...]:
        tree = Tree(game, moves, random)
        for _ in range(self.iterations):
            tree.grow(self.horizon)
        return tree.best_move()

    def __reduce__(self) -> tuple[object, ...]:
        return TreeSearch, (self.iterations, self.horizon)


def _promising(
    game: Game, moves: list[tuple[int, ...]], afters: list[Game]
) -> list[tuple[int, ...]]:
    """Those whose values stand out, if the ruleset's value tells more than the points do."""
    player = game.player
    values = [after.value(player) for after in afters]
    scores = [tuple(after.scores) for after in afters]
    if len(set(zip(values, scores, strict=True))) == len(set(scores)):
        return moves
    best, middling = max(values), sorted(values)[len(values) // 2]
    good = [i for i in range(len(moves)) if 5 * (best - values[i]) <= best - middling]
    return [moves[i] for i in good if outcome(afters[i], player) >= 0] or moves


def _winning_reply(
    game: Game, move: tuple[int, ...], likely: tuple[int, ...] | None
) -> tuple[int, ...] | None:
    """A rival's move that would then win at once, or () if the move itself loses.

    Playouts on a large board are too few to notice one.
    """
    after = game.copy()
    after.play(move)
    if after.over or after.player == game.player:
        return () if outcome(after, game.player) < 0 else None
    replies = after.legal_moves()
    for reply in [likely, *replies] if likely is not None and likely in replies else replies:
        end = after.copy()
        end.play(reply)
        if outcome(end, game.player) < 0:
            return reply
    return None
