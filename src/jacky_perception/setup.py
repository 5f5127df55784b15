from setuptools import find_packages, setup

setup(
    name="jacky_perception",
    version="0.1.0",
    packages=find_packages(),
    package_data={"jacky_perception": ["**/*"]},
    exclude_package_data={"": ["*.pyc"]},
    data_files=[
        ("share/ament_index/resource_index/packages", ["resource/jacky_perception"]),
        ("share/jacky_perception", ["package.xml"]),
    ],
    entry_points={
        "console_scripts": [
            "bodies_node = jacky_common.node_script:main",
            "kinect_node = jacky_common.node_script:main",
            "kinect_relay_node = jacky_common.node_script:main",
        ]
    },
)
