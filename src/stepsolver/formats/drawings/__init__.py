"""From what is drawn, and what the prose says of it, to declarations.

marks --recognition--> shapes --binding, with the prose--> clues --understanding--> puzzle
"""
