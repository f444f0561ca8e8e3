"""All SQL: a driver, one writer task, and a repository for each subject."""
