"""Whole logs in and out: files, folders, databases and DataFrames, on one core or many."""

from anonymizer.batch.frames import anonymize_dataframe
from anonymizer.batch.job import anonymize_path
from anonymizer.batch.tally import Summary

__all__ = ["Summary", "anonymize_dataframe", "anonymize_path"]
