"""One turn: the kinds of part, what they may do, and the loop that calls them."""
