"""Wars, alliances, access and treaties between major powers, and the status and victory that they play for."""
