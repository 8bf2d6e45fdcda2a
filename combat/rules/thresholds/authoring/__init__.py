"""Making and editing heroes, foes, their gear and features, and the library's entries."""
