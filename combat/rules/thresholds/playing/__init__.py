"""Playing a move: paying for it, its rolls, and what it sets off."""
