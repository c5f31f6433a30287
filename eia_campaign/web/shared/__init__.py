"""What many pages are built from: who is looking, and the position arranged for templates."""
