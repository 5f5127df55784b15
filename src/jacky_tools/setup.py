from setuptools import find_packages, setup

setup(
    name="jacky_tools",
    version="0.1.0",
    packages=find_packages(),
    package_data={"jacky_tools": ["**/*"]},
    exclude_package_data={"": ["*.pyc"]},
    data_files=[
        ("share/ament_index/resource_index/packages", ["resource/jacky_tools"]),
        ("share/jacky_tools", ["package.xml"]),
    ],
    entry_points={
        "console_scripts": [
            "desktop_node = jacky_common.node_script:main",
            "tools_node = jacky_common.node_script:main",
        ]
    },
)
