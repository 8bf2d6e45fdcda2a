"""The live path: sockets, the rooms that write, and the pushes to each screen."""
