"""Making a rule set in the lab: forms for its cards and goods, a playtest, and a shelf."""
