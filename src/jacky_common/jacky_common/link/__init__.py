"""The encrypted link between a robot's senses and the rest of Jacky, and how the two machines are paired."""
