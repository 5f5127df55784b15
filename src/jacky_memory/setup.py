from setuptools import find_packages, setup

setup(
    name="jacky_memory",
    version="0.1.0",
    packages=find_packages(),
    package_data={"jacky_memory": ["**/*"]},
    exclude_package_data={"": ["*.pyc"]},
    data_files=[
        ("share/ament_index/resource_index/packages", ["resource/jacky_memory"]),
        ("share/jacky_memory", ["package.xml"]),
    ],
    entry_points={
        "console_scripts": [
            "gateway_node = jacky_common.node_script:main",
            "memory_node = jacky_common.node_script:main",
        ]
    },
)
