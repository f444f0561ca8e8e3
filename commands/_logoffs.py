"""The terminals whose callers typed LOGOFF. A door keeps anyone else to read why the visit ended."""

from weakref import WeakSet

from door.net.terminal import Terminal

logged_off: WeakSet[Terminal] = WeakSet()
