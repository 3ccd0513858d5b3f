"""The compiled part of a simulation."""
