"""The protocol of `serve` and the studio. The messages are public; these modules are not."""
