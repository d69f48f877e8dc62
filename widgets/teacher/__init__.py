"""The teacher's page of ``haggis teach``, a part for each tab."""
