"""Surrogate names: the origin model reads the real name, and the generator makes up a like one."""

from anonymizer.replace.names.people import People
from anonymizer.replace.names.pools import Order
from anonymizer.replace.names.source import NameSource

__all__ = ["NameSource", "Order", "People"]
