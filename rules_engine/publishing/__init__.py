"""Writing a game as a static web site. It has no public Python names."""
