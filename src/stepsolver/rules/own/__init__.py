"""What the kinds that hold a setter's own rule are made with."""
