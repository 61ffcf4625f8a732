"""The buttons that choose both halves, the war alone or Scythe alone: in a lobby, in solo and for a rematch."""

from bot.chat.lobby.wording import KINDS
from bot.chat.messages.controls import PLAIN, PRIMARY, REMATCH, Control, Route
from bot.games.types import Game, GameKind, Setup, StaleError, setup_of


def read_kind(text: str) -> GameKind:
    if text not in KINDS:
        raise StaleError
    return GameKind(text)


def kind_buttons(setup: Setup) -> list[Control]:
    """Offer the kinds that a lobby can have, with its own ticked. A file may leave no choice."""
    buttons = [
        Control(
            f"{'✓ ' * (kind is setup.kind)}{KINDS[kind]}",
            Route("options", f"halves.{kind}"),
            PRIMARY if kind is setup.kind else PLAIN,
        )
        for kind in KINDS
        if kind in setup.kinds
    ]
    return buttons if buttons[1:] else []


def instead_buttons(game: Game) -> list[Control]:
    """Offer to swap a solo game that has just begun for one of another kind."""
    others = _others(game) if setup_of(game).solo else []
    return [Control(f"{KINDS[kind]} instead", Route("instead", f"{kind}.{game.id}")) for kind in others]


def rematch_buttons(game: Game) -> list[Control]:
    others = [Control(f"Next: {KINDS[kind]}", Route("rematch", kind)) for kind in _others(game)]
    return [REMATCH, *others]


def _others(game: Game) -> list[GameKind]:
    return [kind for kind in KINDS if kind is not setup_of(game).kind]
