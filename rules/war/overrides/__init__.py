"""A moderator's overrides: orders that no faction gives, and that may set any valid position."""

from rules.core.overrides.notation import MODERATOR
from rules.war.overrides.applying import overrule
from rules.war.overrides.kinds import Override, OverrideError
from rules.war.overrides.notation import read_override, write_override

__all__ = ["MODERATOR", "Override", "OverrideError", "overrule", "read_override", "write_override"]
