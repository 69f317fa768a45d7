"""Answers as text, spreadsheets, figures and reports."""
