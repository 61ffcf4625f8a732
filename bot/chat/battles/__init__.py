"""The screens and the command for battle plans, which both halves share."""
