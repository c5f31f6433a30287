"""Pages made for one command. Each registers itself with `page_of`."""
