"""Rule sets: the kinds of rule, their TOML files, and the sets that ship with the package."""
