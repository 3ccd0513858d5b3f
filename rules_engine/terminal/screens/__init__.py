"""The Textual apps and their widgets."""
