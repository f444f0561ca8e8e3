"""Video poker, in lines and as a machine."""
