"""Where frames come from: the Kinect, recordings, and a synthetic scene."""
