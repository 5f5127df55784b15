"""Small learned predictors: their lessons, versions and trust."""
