# One person, with the 25 joints of the Kinect v2 in the order of its JointType. Left and right are the person's own.
uint8 SPINE_BASE=0
uint8 SPINE_MID=1
uint8 NECK=2
uint8 HEAD=3
uint8 SHOULDER_LEFT=4
uint8 ELBOW_LEFT=5
uint8 WRIST_LEFT=6
uint8 HAND_LEFT=7
uint8 SHOULDER_RIGHT=8
uint8 ELBOW_RIGHT=9
uint8 WRIST_RIGHT=10
uint8 HAND_RIGHT=11
uint8 HIP_LEFT=12
uint8 KNEE_LEFT=13
uint8 ANKLE_LEFT=14
uint8 FOOT_LEFT=15
uint8 HIP_RIGHT=16
uint8 KNEE_RIGHT=17
uint8 ANKLE_RIGHT=18
uint8 FOOT_RIGHT=19
uint8 SPINE_SHOULDER=20
uint8 HAND_TIP_LEFT=21
uint8 THUMB_LEFT=22
uint8 HAND_TIP_RIGHT=23
uint8 THUMB_RIGHT=24

uint8 MISSING=0   # out of the picture: its position means nothing
uint8 INFERRED=1  # hidden or doubtful: its position is a guess
uint8 TRACKED=2   # seen, and where there is depth, the depth agrees

uint32 id                       # from 1; stays with the person while they are in view
geometry_msgs/Point[25] joints  # metres, in the frame of the header
uint8[25] states                # of each joint: MISSING, INFERRED or TRACKED
bool depth_measured             # false if there was no depth, so that the distance is guessed from the body's size
string posture                  # "standing", "sitting" or "lying"; empty if the tracked joints do not tell
string[] gestures               # "wave", "raised_hand" or "pointing", with "_left" or "_right"
