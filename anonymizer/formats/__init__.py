"""Chat logs as people have them: one structure walker, and a reader and writer for each kind of file."""
