"""What only the first half has: its adapter, with the handover to the war."""
