"""Reading English and German by rule. The words of each language are in `jacky_cortex/languages/`."""
