"""The HTTP API and the console, both thin layers over the client."""
