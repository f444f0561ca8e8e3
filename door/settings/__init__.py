"""The sysop's settings, and the YAML reading that other data files share."""
