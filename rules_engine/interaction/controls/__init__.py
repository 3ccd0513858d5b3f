"""Turning keys and the mouse into moves."""

from rules_engine.interaction.controls.base import Controls
from rules_engine.interaction.controls.repertoire import Repertoire

__all__ = ["Controls", "Repertoire"]
