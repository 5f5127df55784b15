"""Reading English and German by rule. The words of each language are the file `<code>.toml`."""
