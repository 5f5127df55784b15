"""From colour and depth to people: finding, measuring, following and reading them."""
