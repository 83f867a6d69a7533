"""Turns a trace into hints, walkthroughs and pictures."""
