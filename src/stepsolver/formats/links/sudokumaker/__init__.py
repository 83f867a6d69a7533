"""The JSON of SudokuMaker."""
