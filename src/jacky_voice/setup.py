from setuptools import find_packages, setup

setup(
    name="jacky_voice",
    version="0.1.0",
    packages=find_packages(),
    package_data={"jacky_voice": ["**/*"]},
    exclude_package_data={"": ["*.pyc"]},
    data_files=[
        ("share/ament_index/resource_index/packages", ["resource/jacky_voice"]),
        ("share/jacky_voice", ["package.xml"]),
    ],
    entry_points={
        "console_scripts": [
            "audio_node = jacky_common.node_script:main",
            "audio_relay_node = jacky_common.node_script:main",
            "listener_node = jacky_common.node_script:main",
            "robot_audio_node = jacky_common.node_script:main",
            "speaker_node = jacky_common.node_script:main",
        ]
    },
)
