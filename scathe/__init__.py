"""The project: settings, URLs, the ASGI application and the `scathe` command."""
