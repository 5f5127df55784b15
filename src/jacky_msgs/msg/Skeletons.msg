# Everyone in one camera frame.
std_msgs/Header header  # the frame's own stamp; kinect2_link has x forward, y left and z up from the colour camera
Skeleton[] skeletons    # at most six, by id; empty when nobody is there
