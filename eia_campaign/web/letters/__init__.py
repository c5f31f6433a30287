"""The pages of letters: the list of threads, a thread, and a new letter."""
