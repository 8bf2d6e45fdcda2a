"""Chains: harm strains the truths of a character, who has no hit points."""
