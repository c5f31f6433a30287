"""How a war ends: suing for peace, making it, and picking and applying its terms."""
