"""The pokerdoor server: games, storage, services, screens and transports."""

from door._forwards import install

install()
