"""Classes of digits, such as odd and even, coloured and counted before any digit is known."""
