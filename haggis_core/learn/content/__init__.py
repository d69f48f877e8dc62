"""The stages: a file each, with its ``TITLE``, ``SUMMARY``, ``COVER`` cards and ``LEVELS``."""
