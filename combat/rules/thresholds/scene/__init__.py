"""What surrounds a fight: Fear, the place, rests, companions and Battle Points."""
