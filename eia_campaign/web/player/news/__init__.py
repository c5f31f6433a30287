"""What touched one power since its player last looked, weightiest first."""
