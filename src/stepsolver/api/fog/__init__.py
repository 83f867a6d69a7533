"""The public calls on a fog puzzle. Each is the usual one, put to what the player can see."""
