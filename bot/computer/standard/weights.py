"""The numbers behind the easy player's judgement. Worths are in points of the final score, and efforts in turns."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Weights:
    """What the player thinks that things are worth, and how much work it expects of each star."""

    # Stars
    star: float = 11.0  # spread over the way to it
    placed_star: float = 12.0
    sixth_star: float = 35.0
    action_effort: float = 0.5  # for one bottom action, beside its resources
    resource_effort: float = 0.3
    worker_effort: float = 0.5
    power_effort: float = 0.75  # for one Bolster
    combat_effort: float = 4.0
    objective_effort: float = 5.0
    focus_spread: float = 0.8  # how much more effort than the last needed star's halves the interest in another

    # What an improvement is good for, beside its star, with the whole game still to come
    upgrade: float = 6.5
    deploy: float = 6.0
    build: float = 3.5
    enlist: float = 8.0
    worker: float = 3.5
    factory_card: float = 12.5
    encounter: float = 6.0

    # Currencies
    spare_coin: float = 0.5  # on top, for each of the first two
    power: float = 0.6
    card: float = 0.9
    popularity_level: float = 12.0  # for reaching the next rates of the score
    produce_cost: float = 0.9  # the share of the coming Produce actions' costs that counts against more workers

    # Resources
    stocked: float = 0.56  # the share of a bottom action's worth that its resources have before they are paid
    tempo: float = 2.0  # for not leaving a turn without its bottom action
    later_action: float = 0.72  # the resources for each further action, against those for the one before
    harvests: float = 2.4  # the Produce actions by which a placing of the workers is judged
    production: float = 0.6  # the share of their yield that counts

    # The map
    early_territory: float = 0.3
    late_territory: float = 2.4
    distance: float = 0.6  # what is left of a destination's worth for each step to it
    hunt: float = 0.5  # the share of a good attack's worth that draws fighters toward it
    objective_land: float = 0.5  # the share of a star for holding nearly all of an objective's territories
    trap: float = 3.0


WEIGHTS = Weights()
