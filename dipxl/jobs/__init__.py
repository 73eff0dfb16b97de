"""Whole jobs, from a keeper's file to what is saved: Update, new, add, seat, study and poll."""
