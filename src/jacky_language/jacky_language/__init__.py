"""What every reader of text needs: words, sentences, quantities, dates, a text's language, and the sentence encoder."""
