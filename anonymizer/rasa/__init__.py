"""Adapters for a running Rasa bot: `actions` for the action server, `broker` for Rasa itself.

Rasa logs the raw conversation when an adapter raises, so none does once the server has started.
"""
