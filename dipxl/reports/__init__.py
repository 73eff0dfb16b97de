"""This package has a file for each report sheet, which turns Standings into that sheet's Table."""
