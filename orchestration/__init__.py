"""Dagster's view of `refresh`: assets, checks, a sensor and a schedule, as thin wrappers."""
