"""Printed sheets, and the codes on them."""
