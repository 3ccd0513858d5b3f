"""What the `list`, `schema` and `new` verbs do for those who write rulesets and plugins."""
