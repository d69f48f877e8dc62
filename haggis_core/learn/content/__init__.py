"""A file a stage: its summary as the docstring, then ``TITLE``, ``COVER`` and ``LEVELS``."""
