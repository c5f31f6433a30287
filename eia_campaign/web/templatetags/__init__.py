"""The tags and filters that a campaign's templates use."""
