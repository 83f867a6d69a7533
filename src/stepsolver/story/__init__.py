"""Chooses and orders the steps of a solve, and holds each to what its reader has been told."""
