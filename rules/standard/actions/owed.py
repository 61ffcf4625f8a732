"""Gains that need a choice, and are owed until it is made (rule S2.4)."""

from collections.abc import Callable, Mapping

from rules.standard import events
from rules.standard.actions import improvements, produce, resources
from rules.standard.draft import Draft
from rules.standard.state import Owed, PublicView
from rules.standard.terms import Benefit

_HAS_CHOICE: Mapping[Benefit, Callable[[PublicView], object]] = {
    Benefit.UPGRADE: lambda public: improvements.open_slots(public.player),
    Benefit.DEPLOY: lambda public: (
        improvements.locked_abilities(public.turn, public.player) and resources.mech_sites(public)
    ),
    Benefit.BUILD: lambda public: improvements.unbuilt_structures(public.player) and resources.structure_sites(public),
    Benefit.ENLIST: lambda public: improvements.actions_without_recruit(public.player),
    Benefit.RESOURCES: resources.resource_sites,
    Benefit.PRODUCE: lambda public: produce.producers(public, public.turn, with_mill=False),
}


def has_choice(public: PublicView, benefit: Benefit) -> bool:
    """Decide whether the faction whose turn it is could take this gain now."""
    return bool(_HAS_CHOICE[benefit](public))


def grant(draft: Draft, benefits: Mapping[Benefit, int], *, either: bool = False) -> None:
    """Owe these gains. One that has no legal choice is dropped at once."""
    kept = {benefit: most for benefit, most in benefits.items() if has_choice(draft.public, benefit)}
    if len(kept) < len(benefits):
        draft.tell(events.GainsDropped(draft.public.turn, tuple(one for one in benefits if one not in kept)))
    draft.change(owed=Owed(kept, either) if kept else None)


def decline(draft: Draft) -> None:
    assert draft.public.owed is not None
    draft.tell(events.GainsDeclined(draft.public.turn, tuple(draft.public.owed.benefits)))
    draft.change(owed=None)
