# Sound to or from a device that is no sound card of this machine, such as a browser tab.
string device    # names the device. The one that began to send last is the one in use
int16[] samples  # mono, 48 kHz; a multiple of 768. With none, the device takes its leave, or is told that another has the sound
