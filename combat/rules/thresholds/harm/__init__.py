"""A hit, from its arithmetic to the last Hit Point, and marks made without one."""
