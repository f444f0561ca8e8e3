"""Who people are: accounts, names, keys, preferences, and who is online."""

from door.services.accounts._accounts import Accounts, check_new_password, is_local, require_local
from door.services.accounts._boards import BoardAccounts
from door.services.accounts._bots import Bots
from door.services.accounts._directory import readings
from door.services.accounts._keyring import Keyring
from door.services.accounts._names import check_name, mention_key, name_key
from door.services.accounts._preferences import PreferenceBook
from door.services.accounts._presence import BEAT_S, SILENT_S, Presence
from door.services.accounts._tokens import Tokens

__all__ = [
    "BEAT_S",
    "SILENT_S",
    "Accounts",
    "BoardAccounts",
    "Bots",
    "Keyring",
    "PreferenceBook",
    "Presence",
    "Tokens",
    "check_name",
    "check_new_password",
    "is_local",
    "mention_key",
    "name_key",
    "readings",
    "require_local",
]
