"""What people see: who may see what, and the pieces and panels that screens are drawn from."""
