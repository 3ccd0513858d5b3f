"""Compiled pieces that parts of several kinds share."""
