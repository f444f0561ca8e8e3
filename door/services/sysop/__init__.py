"""What sysops decide: moderation, settings, notices and shutting down."""

from door.services.sysop._admin import Admin
from door.services.sysop._config import Config, FileReader
from door.services.sysop._moderation import PAST, Moderation
from door.services.sysop._shutdown import Shutdown

__all__ = ["PAST", "Admin", "Config", "FileReader", "Moderation", "Shutdown"]
