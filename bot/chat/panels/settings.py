"""The screens for a person's time zone, quiet hours and direct messages, and for being forgotten."""

from datetime import datetime
from zoneinfo import ZoneInfo

from bot.chat.messages.controls import DANGER, PRIMARY, Control, Menu, Route, Screen, in_rows, listed
from bot.chat.panels.routing import Handler, Tap
from bot.games.types import MOST_QUIET_HOURS, REGIONS, Profile, is_fixed, zone_name, zones
from rules.core.phrases import count

_BACK = Control("Back", Route("settings"))
_NO_SUMMER_TIME = "-# An offset does not follow summer time. If your clocks change, name a city near you instead."


def quiet_hours(profile: Profile) -> str:
    if not profile.quiet_hours:
        return "You have no quiet hours. In them, your clock would stand and pings would wait until morning."
    until = (profile.quiet_from + profile.quiet_hours) % 24
    hours = f"{profile.quiet_from}:00 to {until}:00 ({zone_name(profile.zone)})"
    return f"From {hours}, your clock stands and pings wait."


def settings_screen(profile: Profile, now: int) -> Screen:
    local = datetime.fromtimestamp(now, ZoneInfo(profile.zone))
    blocks = [
        f"**Time zone:** {zone_name(profile.zone)}, where it is {local:%H:%M}.",
        *([_NO_SUMMER_TIME] if is_fixed(profile.zone) else []),
        quiet_hours(profile),
        "You are called by direct message." if profile.dms else "You are called by a ping in the game's channel.",
        "-# These hold in all your games. A running clock keeps the hours that it began with, and so do its pings.",
    ]
    lengths = [
        Control(
            f"Quiet for {count(n, 'hour')}" if n else "No quiet hours",
            Route("settings", f"hours.{n}"),
            chosen=n == profile.quiet_hours,
        )
        for n in range(MOST_QUIET_HOURS + 1)
    ]
    starts = [
        Control(f"From {n}:00", Route("settings", f"from.{n}"), chosen=n == profile.quiet_from) for n in range(24)
    ]
    dms = Control(
        "Use pings" if profile.dms else "Use direct messages", Route("settings", f"dms.{int(not profile.dms)}")
    )
    return Screen(
        blocks,
        [[Control("Time zone", Route("zones"), PRIMARY), dms], Menu("Quiet hours", lengths), Menu("From", starts)],
    )


async def _settings(tap: Tap) -> Screen:
    people, (part, _, value) = tap.services.people, tap.route.arg.partition(".")
    match part:
        case "zone":
            await people.change(tap.user, zone=value)
        case "hours":
            await people.change(tap.user, quiet_hours=tap.number(value))
        case "from":
            await people.change(tap.user, quiet_from=tap.number(value))
        case "dms":
            await people.change(tap.user, dms=bool(tap.number(value)))
    return settings_screen(await people.profile(tap.user), int(tap.services.clock()))


async def _zones(tap: Tap) -> Screen:
    region, _, page = tap.route.arg.partition("@")
    if region not in REGIONS:
        regions = [Control(name, Route("zones", name)) for name in REGIONS]
        return Screen(
            ["**Where do you live?**"], [*in_rows([*regions, Control("UTC", Route("settings", "zone.UTC"))]), [_BACK]]
        )
    cities = [
        Control(zone.partition("/")[2].replace("_", " "), Route("settings", f"zone.{zone}"))
        for zone in zones()
        if zone.startswith(f"{region}/")
    ]
    rows = listed(cities, [_BACK], tap.number(page or "0"), lambda to: Route("zones", f"{region}@{to}"))
    return Screen(["**Which city has your time?**"], rows)


async def _forget(tap: Tap) -> Screen:
    if tap.route.arg == "yes":
        await tap.services.erasure.forget(tap.user)
        return Screen(["✅ You are forgotten. If you join a game again, you begin as a newcomer."])
    if tap.route.arg == "no":
        return Screen(["Nothing was erased."])
    games = await tap.services.people.open_games(tap.user)
    seats = f"You leave {count(games, 'open game')} and cannot reclaim a seat as yours. The computer minds them."
    blocks = [
        "**Forget you, on every server?** This cannot be undone.",
        "- Your id, name, settings, ratings and records are erased.",
        *([f"- {seats}"] if games else []),
        "- Messages that are already in Discord stay, and so do the bot's backups until they expire.",
    ]
    return Screen(
        blocks, [[Control("Forget me", Route("forget", "yes"), DANGER), Control("Cancel", Route("forget", "no"))]]
    )


SCREENS: dict[str, Handler] = {"settings": _settings, "zones": _zones, "forget": _forget}
