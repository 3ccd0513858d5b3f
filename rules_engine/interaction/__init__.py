"""How a move is made by hand, for the terminal and the browser alike."""
