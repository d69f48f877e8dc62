"""The commands, the Voila server, the static export and the hub launcher."""
