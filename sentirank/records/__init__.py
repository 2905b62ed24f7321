"""Typed values that all layers share."""
