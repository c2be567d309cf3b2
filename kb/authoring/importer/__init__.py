"""A Markdown rulebook, made into a prose-only game. `book.import_book` runs the stages in this order:

shelf       a file or a folder -> chapters, with their front matter
reading     Markdown and HTML -> blocks (`building` assembles them)
outline     blocks -> a tree of parts, by heading (`dividing`, `labels` and `questions` go deeper)
entries     parts -> sections, rules and FAQ entries (`ids` names them)
writing     blocks -> words in a rules file (`links` resolves links and images)
"""
