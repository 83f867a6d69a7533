def reading_length(statements, model):
    from stepsolver.explain.english.paragraph import paragraph
    from stepsolver.explain.english.voice import Voice
    from stepsolver.explain.ideas import count_words
    return count_words(paragraph(statements, Voice(model, source=lambda c: "step 1")))
