"""Outlines and pictures, for both kinds of tree."""
