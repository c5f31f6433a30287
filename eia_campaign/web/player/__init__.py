"""The pages of one player: his power, his forces, his deputy and his notices."""
