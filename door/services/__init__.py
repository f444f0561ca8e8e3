"""What a node does for its callers: tables, the clock, audits, chat, accounts and presence."""
