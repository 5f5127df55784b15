# A tool that a provider has and does not offer now, so that Jacky can say why a wish for it is not carried out.
Tool tool       # as it would be offered
string reasons  # JSON object: a sentence for the user, by language code
