import anonymizer.rasa.actions  # noqa: F401
