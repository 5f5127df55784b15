"""Finding what bears on a query or a request."""
