"""How well ratings find known skill, on simulated crews. Run it with `python -m scripts.benchmark.ratings`."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import combinations
from random import Random
from statistics import fmean, quantiles
from typing import Literal, NamedTuple, get_args

from scorekeeper.crew.ratings import PROVISIONAL_ROUNDS, Skill, rate
from scorekeeper.night.state import Finish
from scorekeeper.service.demo import finishing_order

# In cliques, people mostly play with their equals. With no titles, a round owes nothing to the one before.
Habit = Literal["anyone", "cliques", "no titles"]
PLAYERS, ROUNDS_A_NIGHT, SETTLED_ROUNDS = 10, 12, 100


class Figures(NamedTuple):
    by_rating: float  # The share of pairs of players that the rating puts in their true order,
    by_average: float  # and that average finish does.
    moves: list[float]  # What one night did to each rating of about 100 rounds, as a share of its crew's spread.


def nights_of(skill: Mapping[str, float], nights: int, random: Random, habit: Habit) -> Iterator[list[Finish]]:
    """Each player comes to between a quarter and nearly all of the nights."""
    keenness = {player: random.uniform(0.25, 0.95) for player in skill}
    for _ in range(nights):
        order: list[str] = []
        while len(order) < 4:
            is_strong_night = random.random() < 0.5
            in_the_clique = [player for player in skill if (skill[player] > 0) == is_strong_night]
            invited = [p for p in skill if habit != "cliques" or p in in_the_clique or random.random() < 0.4]
            order = [player for player in invited if random.random() < keenness[player]]
        random.shuffle(order)
        finishes = []
        for _ in range(ROUNDS_A_NIGHT):
            if habit == "no titles":
                random.shuffle(order)
            order = finishing_order(order, skill, random)
            finishes.append(Finish(tuple(order)))
        yield finishes


def simulate(crews: int, nights: int, habit: Habit) -> Figures:
    by_rating, by_average, moves = [], [], []
    for seed in range(crews):
        random = Random(seed)
        skill = {str(player): random.gauss(0, 0.1) for player in range(PLAYERS)}
        skills: dict[str, Skill] = {}
        beaten: dict[str, list[float]] = defaultdict(list)
        for finishes in nights_of(skill, nights, random, habit):
            before, skills = skills, skills | rate(skills, finishes)
            spread = max(each.rating for each in skills.values()) - min(each.rating for each in skills.values())
            for player in finishes[0].places:
                if SETTLED_ROUNDS <= len(beaten[player]) < SETTLED_ROUNDS + ROUNDS_A_NIGHT:
                    moves.append(abs(skills[player].rating - before[player].rating) / spread)
                beaten[player] += [1 - each.places.index(player) / (len(each.places) - 1) for each in finishes]
        rated = [player for player in beaten if len(beaten[player]) >= PROVISIONAL_ROUNDS]
        by_rating.append(_in_order({player: skills[player].rating for player in rated}, skill))
        by_average.append(_in_order({player: fmean(beaten[player]) for player in rated}, skill))
    return Figures(fmean(by_rating), fmean(by_average), moves)


def _in_order(measured: Mapping[str, float], skill: Mapping[str, float]) -> float:
    """A tie is half right."""
    agreements = [(measured[a] - measured[b]) * (skill[a] - skill[b]) for a, b in combinations(measured, 2)]
    return fmean(0.5 if agreement == 0 else agreement > 0 for agreement in agreements)


def main() -> None:
    print("| Crews | Nights | By rating | By average finish | One night's move: median, p99, largest |")
    print("|---|---|---|---|---|")
    for habit in get_args(Habit):
        for nights in (6, 20, 50):
            figures = simulate(200, nights, habit)
            moves = ""
            if len(figures.moves) > 100:
                cuts = quantiles(figures.moves, n=100)
                moves = f"{cuts[49]:.1%}, {cuts[98]:.1%}, {max(figures.moves):.1%}"
            print(f"| {habit} | {nights} | {figures.by_rating:.1%} | {figures.by_average:.1%} | {moves} |")


if __name__ == "__main__":
    main()
