"""The commands that run a site: `eia serve`, `eia backup` and `eia restore`."""
