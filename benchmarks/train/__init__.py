"""The trainer that writes data/blueprints. See docs/blueprints.md."""
