"""AI seats. A bot is given the view of its own seat, and nothing else."""
