"""SudokuPad's own formats, which draw a puzzle and state its rules in prose."""
