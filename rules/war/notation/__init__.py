"""Orders as text: the notation of war files, of `/war order` and of the stored log."""

from rules.war.notation.reading import read_line, read_order
from rules.war.notation.writing import write_order

__all__ = ["read_line", "read_order", "write_order"]
