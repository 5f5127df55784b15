"""Jacky's sight: the Kinect v2, skeletons, and the tools that look."""
