"""Letting Ctrl-C through. This module must stay interpreted."""


def allow_interrupt() -> None:
    """Compiled code never checks for signals, but any call to interpreted code does."""
