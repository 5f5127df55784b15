from setuptools import find_packages, setup

setup(
    name="jacky_common",
    version="0.1.0",
    packages=find_packages(),
    package_data={"jacky_common": ["**/*"]},
    exclude_package_data={"": ["*.pyc"]},
    data_files=[
        ("share/ament_index/resource_index/packages", ["resource/jacky_common"]),
        ("share/jacky_common", ["package.xml"]),
    ],
    entry_points={
        "console_scripts": [
            "link_node = jacky_common.node_script:main",
            "robot_link_node = jacky_common.node_script:main",
        ]
    },
)
