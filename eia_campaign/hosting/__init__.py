"""Running the site: its data folder, its addresses, its limits and the server."""
