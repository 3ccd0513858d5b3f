"""The studio: a local page to edit a ruleset and play it. It has no public Python names."""
