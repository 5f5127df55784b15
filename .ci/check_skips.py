"""Fails if a JUnit report has a test that was skipped for anything that CI could have installed."""

import sys
from xml.etree import ElementTree

ALLOWED = ("needs ROS's own", "comes only with a system ROS", "public test data is not at")

skips = [
    f"{case.get('classname')} {case.get('name')}: {skip.get('message')}"
    for case in ElementTree.parse(sys.argv[1]).iter("testcase")
    for skip in case.iter("skipped")
    if not any(reason in f"{skip.get('message')} {skip.text}" for reason in ALLOWED)
]
sys.exit("These tests may not be skipped:\n" + "\n".join(skips) if skips else 0)
