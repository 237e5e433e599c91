"""How a bot chooses: the evaluation of a position, and the search over moves."""
