"""The pokerdoor server: games, storage, services, screens and transports."""
