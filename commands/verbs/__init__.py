"""The verbs, a module to each family. A verb calls a service and replies."""
