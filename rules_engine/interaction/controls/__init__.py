"""Turning keys and the mouse into moves."""

from rules_engine.interaction.controls.base import Controls
from rules_engine.interaction.controls.repertoire import BUTTON_KEYS, Repertoire

__all__ = ["BUTTON_KEYS", "Controls", "Repertoire"]
