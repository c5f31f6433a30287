"""What awaits one account in all its campaigns. The front page and the API share it."""
