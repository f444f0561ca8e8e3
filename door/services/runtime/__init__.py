"""What every service stands on: the event feed, background work, the worker and the audit trail."""

from door.services.runtime._collector import calm_the_collector
from door.services.runtime._feed import ARRIVALS, HOUSE, SYSOPS, Feed, Listener, inbox
from door.services.runtime._tasks import Tasks
from door.services.runtime._trail import THE_HOUSE, THE_SHELL, AuditTrail
from door.services.runtime._workers import Worker, WorkerFailed, run_somehow

__all__ = [
    "ARRIVALS",
    "HOUSE",
    "SYSOPS",
    "THE_HOUSE",
    "THE_SHELL",
    "AuditTrail",
    "Feed",
    "Listener",
    "Tasks",
    "Worker",
    "WorkerFailed",
    "calm_the_collector",
    "inbox",
    "run_somehow",
]
