"""Ranking a catalogue for a profile. It returns data, and explaining/ finds the words."""
