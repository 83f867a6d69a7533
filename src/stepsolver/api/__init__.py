"""The calls behind the commands: `load`, `hint`, `walkthrough`, `verify` and `check`."""
