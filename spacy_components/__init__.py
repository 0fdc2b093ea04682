"""The `anonymizer` pipeline component for spaCy.

spaCy imports this package whenever any pipeline is made, so its modules import
`anonymizer` only inside functions.
"""

from spacy_components.annotations import make_doc

__all__ = ["make_doc"]
