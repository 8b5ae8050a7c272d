"""Splitting text into rows, and turning a workbook into text. None of it knows Django."""
